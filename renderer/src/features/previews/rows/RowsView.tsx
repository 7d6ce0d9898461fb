import { useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../../api/client";
import type { PanelTab } from "../../../app/panel";
import { Loaded } from "../../../ui/Loaded";
import { ProblemNotice } from "../../../ui/ProblemNotice";
import { Scrollable } from "../../../ui/Scrollable";
import { params, type Shown } from "../file";
import { fileName } from "../fileName";
import { Finder } from "./Finder";
import { useHead, useRowsAround } from "./queries";
import { columnWidths, LINE_HEIGHT, Line, RECORD_HEIGHT, TableRow } from "./Row";
import { useScrolling } from "./scrolling";

interface Props {
  file: Shown;
  tab: PanelTab;
  table: boolean;
}

function Rows({ file, tab, table, head, total, counted, error }: Props & ReturnType<typeof useHead>) {
  const { t, i18n } = useTranslation();
  const { box, height, view, first, count, hidden, show } = useScrolling(
    total,
    table ? RECORD_HEIGHT : LINE_HEIGHT,
  );
  const around = useRowsAround(file, table, first, count);
  const finder = useRef<HTMLInputElement>(null);
  const [marked, setMarked] = useState<number>();

  const [narrower, setWidths] = useState<number[]>([]);
  const fetched = around.data?.rows ?? head.data?.rows;
  const widths = useMemo(
    () => (table && fetched ? columnWidths(fetched, narrower) : narrower),
    [table, fetched, narrower],
  );
  if (widths !== narrower) setWidths(widths);

  const line = tab.line ?? 0;
  const { data: asked } = useQuery({
    queryKey: ["fileLine", file.conversation, file.path, line],
    queryFn: () => body(api.GET("/api/conversations/{id}/preview/line", params(file, { line }))),
    enabled: line > 0 && !table,
    gcTime: 0,
  });
  useEffect(() => {
    if (typeof asked !== "number" || !tab.line) return;
    setMarked(asked);
    show(asked);
  }, [asked, tab, show]);

  function onKeyDown(event: KeyboardEvent): void {
    box.onKeyDown(event);
    if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    finder.current?.select();
  }

  const digits = String(total).length;
  const draw = (index: number) => {
    const row = around.data?.rows[index - around.data.start] ?? head.data?.rows[index];
    const props = { row, index, digits, marked: index === marked };
    return table ? <TableRow key={index} {...props} widths={widths} /> : <Line key={index} {...props} />;
  };
  // A table's first row stays put, in the place of whichever row would be at the top.
  const from = first + Number(table);
  const rows = Array.from({ length: Math.max(0, Math.min(count, total - from)) }, (_, step) =>
    draw(from + step),
  );
  const shifted = { transform: `translateY(${-hidden}px)` };
  const failure = around.error ?? error;
  const amount = total.toLocaleString(i18n.language);
  return (
    <>
      <Finder
        ref={finder}
        file={file}
        table={table}
        start={marked === undefined ? first : marked + 1}
        onFound={(row) => {
          setMarked(row);
          show(row);
        }}
      />
      <Scrollable
        {...box}
        onKeyDown={onKeyDown}
        role="region"
        aria-label={fileName(file.path)}
        className="min-h-0 flex-1 text-xs [overflow-anchor:none]"
      >
        <div style={{ height }} className="w-max min-w-full">
          <div style={{ height: Math.min(view, height) }} className="sticky top-0 overflow-y-clip">
            {table ? (
              <table aria-rowcount={total} className="block">
                <thead className="relative z-1 block">{draw(0)}</thead>
                <tbody style={shifted} className="block">
                  {rows}
                </tbody>
              </table>
            ) : (
              <div style={shifted}>{rows}</div>
            )}
          </div>
        </div>
      </Scrollable>
      {failure && (
        <div className="p-2">
          <ProblemNotice error={failure} />
        </div>
      )}
      <p className="border-t px-3 py-1 text-faint text-xs">
        {t(counted ? "preview.rows" : "preview.aboutRows", { count: total, amount })}
        {!table && ` · ${t("preview.readOnly")}`}
        {around.data?.cut && ` · ${t("preview.cut")}`}
      </p>
    </>
  );
}

/** A table, or a text too large for the editor. Only the rows near the view are ever here. */
export function RowsView(props: Props) {
  const { t } = useTranslation();
  const start = useHead(props.file, props.table);
  return (
    <Loaded query={start.head}>
      {({ total }) =>
        total ? (
          <Rows {...props} {...start} />
        ) : (
          <p className="m-auto p-6 text-faint text-sm">{t("preview.empty")}</p>
        )
      }
    </Loaded>
  );
}
