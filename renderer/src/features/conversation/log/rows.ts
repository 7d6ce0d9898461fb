import type { Item } from "./items";
import type { Story } from "./story";

/** The line that a stretch of steps folds into. */
export interface Work {
  kind: "work";
  key: string;
  steps: number;
  /** Not known until all of its steps have been read. */
  seconds?: number;
  ongoing: boolean;
  open: boolean;
}

export type Row = Item | Work;

const WORK = new Set<Item["kind"]>([
  "step",
  "omitted",
  "thought",
  "remark",
  "attempt",
  "delay",
  "notice",
  "compacted",
]);

function countSteps(stretch: Item[]): number {
  return stretch.reduce(
    (sum, item) => sum + (item.kind === "omitted" ? item.steps : +(item.kind === "step")),
    0,
  );
}

/** Named after what it follows, which stays the same as its earlier steps are read. */
function workAfter(item: Item | undefined): string {
  return `${item?.key ?? 0}.work`;
}

/** The key of the line that would fold this item away. */
export function foldOf(items: Item[], index: number): string {
  return workAfter(items.slice(0, index).findLast(({ kind }) => !WORK.has(kind)));
}

/**
 * Lays a story out as one flat list, so that even a stretch of thousands of steps is virtualised.
 * A stretch folds once an answer follows it, unless the reader has `chosen` otherwise. Its notices stay in
 * view, and so does the last compaction, which marks what the model still has.
 */
export function layOut({ items, status, latest }: Story, chosen: Record<string, boolean>): Row[] {
  const lastAnswer = items.findLastIndex((item) => item.kind === "answer");
  const rows: Row[] = [];
  let start = 0;
  for (let end = 0; end <= items.length; end++) {
    const next = items[end];
    if (next && WORK.has(next.kind)) continue;
    const stretch = items.slice(start, end);
    const steps = countSteps(stretch);
    let open = true;
    if (steps > 0 || (next && stretch.some(({ kind }) => kind === "delay" || kind === "attempt"))) {
      const key = workAfter(items[start - 1]);
      const began = (items[start - 1] ?? stretch[0])?.clock ?? 0;
      const ended = (next ?? stretch.at(-1))?.clock ?? began;
      const ongoing = !next && (status === "running" || status === "waiting");
      open = chosen[key] ?? end > lastAnswer;
      const seconds = stretch.some(({ kind }) => kind === "omitted") ? undefined : ended - began;
      rows.push({ kind: "work", key, steps, seconds, ongoing, open });
    }
    for (const item of stretch) {
      // A call that is being asked about is shown by its request's card.
      if (item.kind === "step" && item.state === "asking") continue;
      const lasting =
        item.kind === "notice" ||
        (item.kind === "compacted" && item.event.number === latest.compacted?.number);
      if (open || lasting) rows.push(item);
    }
    if (next) rows.push(next);
    start = end + 1;
  }
  return rows;
}
