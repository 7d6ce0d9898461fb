import type { Item } from "./items";
import type { Story } from "./story";

/** The line that a stretch of steps folds into. */
export interface Work {
  kind: "work";
  key: string;
  steps: number;
  seconds: number;
  ongoing: boolean;
  open: boolean;
}

export type Row = Item | Work;

function isWork(item: Item | undefined): boolean {
  return item?.kind === "step" || item?.kind === "thought" || item?.kind === "remark";
}

/**
 * Lays a story out as one flat list, so that even a stretch of thousands of steps is virtualised.
 * A stretch folds once an answer follows it, unless the reader has `chosen` otherwise.
 */
export function layOut({ items, status }: Story, chosen: Record<string, boolean>): Row[] {
  const lastAnswer = items.findLastIndex((item) => item.kind === "answer");
  const rows: Row[] = [];
  let start = 0;
  for (let end = 0; end <= items.length; end++) {
    const next = items[end];
    if (isWork(next)) continue;
    const stretch = items.slice(start, end);
    const steps = stretch.filter((item) => item.kind === "step").length;
    let open = true;
    if (steps > 0) {
      const key = `${stretch[0]?.key}.work`;
      const began = (items[start - 1] ?? stretch[0])?.clock ?? 0;
      const ended = (next ?? stretch.at(-1))?.clock ?? began;
      const ongoing = !next && (status === "running" || status === "waiting");
      open = chosen[key] ?? end > lastAnswer;
      rows.push({ kind: "work", key, steps, seconds: ended - began, ongoing, open });
    }
    // A call that is being asked about is shown by its request's card.
    if (open)
      for (const item of stretch) if (item.kind !== "step" || item.state !== "asking") rows.push(item);
    if (next) rows.push(next);
    start = end + 1;
  }
  return rows;
}
