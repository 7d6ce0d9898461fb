import { type KeyboardEvent, type MouseEvent, type Ref, useEffect, useId, useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { nameOf, parentOf } from "./expanded";
import type { Mark } from "./marks";
import type { Task } from "./RowMenu";
import type { Row } from "./rows";
import { ROW_HEIGHT, TreeRow } from "./TreeRow";

const TYPING_MS = 700;

interface Props {
  ref: Ref<HTMLDivElement>;
  rows: Row[];
  marks: Map<string, Mark>;
  found: boolean;
  cursor: string | undefined;
  onCursor: (path: string) => void;
  onChoose: (row: Row) => void;
  onTask: (task: Task) => void;
  /** Without a row, the menu is the whole workspace's. */
  onMenu: (at: { x: number; y: number }, row?: Row) => void;
}

export function Tree({ ref, rows, marks, found, cursor, onCursor, onChoose, onTask, onMenu }: Props) {
  const { t } = useTranslation();
  const list = useRef<VirtualizerHandle>(null);
  const typed = useRef({ text: "", at: 0 });
  const prefix = useId();
  const index = useMemo(() => rows.findIndex(({ path }) => path === cursor), [rows, cursor]);
  const row = rows[index];

  // biome-ignore lint/correctness/useExhaustiveDependencies: files that arrive above the cursor must not scroll the view.
  useEffect(() => {
    if (row) list.current?.scrollToIndex(index, { align: "nearest" });
  }, [row?.path]);

  function byTyping({ key, timeStamp }: KeyboardEvent): number {
    const text = (timeStamp - typed.current.at < TYPING_MS ? typed.current.text : "") + key.toLowerCase();
    typed.current = { text, at: timeStamp };
    const matches = ({ path }: Row) => nameOf(path).toLowerCase().startsWith(text);
    const below = rows.findIndex((each, at) => at >= index + Number(text.length === 1) && matches(each));
    return below < 0 ? rows.findIndex(matches) : below;
  }

  function destination(event: KeyboardEvent): number | undefined {
    const page = Math.floor((list.current?.viewportSize ?? 0) / ROW_HEIGHT);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity }[
      event.key
    ];
    if (step !== undefined) return Math.max(0, Math.min(index + step, rows.length - 1));
    if (event.key === "ArrowRight") return row?.open && !row.lacking ? index + 1 : index;
    if (event.key === "ArrowLeft") return rows.findIndex(({ path }) => row && path === parentOf(row.path));
    if (event.key.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey) return byTyping(event);
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event;
    const turns = row?.folder && key === (row.open ? "ArrowLeft" : "ArrowRight");
    if (row && (turns || key === "Enter" || key === " ")) onChoose(row);
    else if (row && key === "F2") onTask({ kind: "rename", ...row });
    else if (row && (key === "Delete" || (key === "Backspace" && event.metaKey)))
      onTask({ kind: "delete", ...row });
    else if (key === "ContextMenu" || (key === "F10" && event.shiftKey)) {
      const box = (document.getElementById(prefix + index) ?? event.currentTarget).getBoundingClientRect();
      onMenu({ x: box.x + ROW_HEIGHT, y: box.y + ROW_HEIGHT }, row);
    } else {
      const to = destination(event);
      if (to === undefined) return;
      if (rows[to]) onCursor(rows[to].path);
    }
    event.preventDefault();
  }

  function openMenu(event: MouseEvent, of?: Row) {
    event.preventDefault();
    event.stopPropagation();
    if (of) onCursor(of.path);
    onMenu({ x: event.clientX, y: event.clientY }, of);
  }

  return (
    <div
      ref={ref}
      role="tree"
      aria-label={t("tree.title")}
      aria-activedescendant={row && prefix + index}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onFocus={(event) => {
        if (!row && rows[0] && event.currentTarget.matches(":focus-visible")) onCursor(rows[0].path);
      }}
      onContextMenu={openMenu}
      className="group/tree min-h-0 flex-1 overflow-y-auto pb-2 outline-none"
    >
      <Virtualizer ref={list} data={rows} itemSize={ROW_HEIGHT} keepMounted={row && [index]}>
        {(each, at) => (
          <TreeRow
            key={each.path}
            id={prefix + at}
            row={each}
            mark={marks.get(each.path)}
            selected={at === index}
            found={found}
            onChoose={() => onChoose(each)}
            onMenu={(event) => openMenu(event, each)}
          />
        )}
      </Virtualizer>
    </div>
  );
}
