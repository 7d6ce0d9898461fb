import type { Schemas } from "../../../api/types";
import type { Item, Placed } from "./items";

function findReceipt(items: Item[], run: string): number {
  return items.findLastIndex((item) => item.kind === "receipt" && item.receipt.run === run);
}

/** There is nothing to account for after a bare /compact, or once a run's only reply is deleted. */
function isEmpty({ steps, files, command_count }: Schemas["Receipt"], before: Item | undefined): boolean {
  if (files.length > 0 || command_count > 0) return false;
  if (steps === 0) return before?.kind !== "cut";
  return !before || before.kind === "user" || before.kind === "receipt" || before.kind === "ending";
}

export function addReceipt(items: Item[], receipt: Schemas["Receipt"], placed: Placed): void {
  // Only the latest run can be resumed, and looking further back would make a long log's fold quadratic.
  const earlier = items.findLastIndex(({ kind }) => kind === "receipt");
  const item = items[earlier];
  if (item?.kind === "receipt" && item.receipt.run === receipt.run) items.splice(earlier, 1);
  if (!isEmpty(receipt, items.at(-1))) items.push({ kind: "receipt", ...placed, receipt });
}

export function noteRestored(items: Item[], restored: Schemas["FilesRestored"]): void {
  const index = findReceipt(items, restored.run);
  const item = items[index];
  if (item?.kind === "receipt") items[index] = { ...item, restored };
}
