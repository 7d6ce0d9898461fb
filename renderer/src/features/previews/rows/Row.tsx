import { memo } from "react";
import type { Schemas } from "../../../api/types";

export const LINE_HEIGHT = 20;
export const RECORD_HEIGHT = 28;

const NUMBER = /^[-+(]?[$€£¥]?\d[\d,. ]*%?\)?$/;
const GUTTER = "sticky start-0 shrink-0 select-none px-2 text-end text-faint tabular-nums";

interface Props {
  row?: Schemas["FileRow"];
  index: number;
  /** Characters in the largest row number. */
  digits: number;
  marked: boolean;
}

export const Line = memo(function Line({ row, digits, marked }: Props) {
  return (
    <div
      aria-current={marked || undefined}
      style={{ height: LINE_HEIGHT }}
      className={`flex items-center font-mono ${marked ? "bg-accent-wash" : ""}`}
    >
      <span style={{ minWidth: `calc(${digits}ch + 1.5rem)` }} className={`${GUTTER} self-stretch bg-page`}>
        {row?.number}
      </span>
      <span className="whitespace-pre ps-1.5 pe-3">{row?.cells[0]}</span>
    </div>
  );
});

export const TableRow = memo(function TableRow({
  row,
  index,
  digits,
  marked,
  widths,
}: Props & { widths: number[] }) {
  const Cell = index === 0 ? "th" : "td";
  const look = index === 0 ? "bg-sunken font-medium text-soft" : marked ? "bg-accent-wash" : "";
  return (
    <tr
      aria-rowindex={index + 1}
      aria-current={marked || undefined}
      style={{ height: RECORD_HEIGHT }}
      className={`flex border-b ${look}`}
    >
      <td
        style={{ width: `calc(${digits}ch + 1.25rem)` }}
        className={`${GUTTER} content-center border-e bg-sunken font-normal`}
      >
        {index + 1}
      </td>
      {widths.map((width, column) => {
        const text = row?.cells[column] ?? "";
        return (
          <Cell
            // biome-ignore lint/suspicious/noArrayIndexKey: a column is known by its place
            key={column}
            title={text}
            style={{ width }}
            className={`shrink-0 content-center overflow-hidden text-ellipsis whitespace-pre border-e px-2 tabular-nums [font-weight:inherit] ${NUMBER.test(text) ? "text-end" : "text-start"}`}
          >
            {text.replace(/\r\n?|\n/g, " ↵ ")}
          </Cell>
        );
      })}
    </tr>
  );
});

/** In pixels, from each column's longest text, in which a Chinese character counts as two. */
export function columnWidths(rows: Schemas["FileRow"][], before: number[]): number[] {
  const widths = [...before];
  for (const { cells } of rows) {
    cells.forEach((cell, column) => {
      const length = cell.slice(0, 40).replace(/[\u2e80-\uffef\n]/g, "..").length;
      widths[column] = Math.max(widths[column] ?? 56, Math.min(320, 24 + Math.ceil(length * 7.5)));
    });
  }
  return widths.some((width, column) => width !== before[column]) ? widths : before;
}
