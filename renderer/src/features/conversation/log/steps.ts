import type { Schemas } from "../../../api/types";
import type { Item, Placed, Step } from "./items";

/** Searches from the end, since some providers use the same call ids in every reply. */
export function updateStep(items: Item[], call: string, changes: Partial<Step>): void {
  const index = items.findLastIndex((item) => item.kind === "step" && item.call.id === call);
  const step = items[index];
  if (step?.kind === "step") items[index] = { ...step, ...changes };
}

export function abandonSteps(items: Item[]): void {
  for (let index = items.length - 1; index >= 0; index--) {
    const item = items[index];
    if (item?.kind === "answer" || item?.kind === "ending") break;
    if (item?.kind === "step" && !item.result) items[index] = { ...item, state: "abandoned" };
  }
}

export function callsOf({ request }: Schemas["RequestOpened"]): { call: string; title?: Schemas["Words"] }[] {
  if (request.kind === "approval") return request.items;
  return request.kind === "question" ? [request] : [];
}

/** A form's values under the labels that the user saw, rather than the model's names for them. */
export function labelled(
  answer: Schemas["Answer"],
  { request }: Schemas["RequestOpened"],
): Schemas["Answer"] {
  if (request.kind !== "question") return answer;
  const labelOf = (name: string) => request.fields.find((field) => field.name === name)?.label || name;
  const values = Object.entries(answer.values ?? {}).map(([name, value]) => [labelOf(name), value]);
  return { ...answer, values: Object.fromEntries(values) };
}

/** The model is being asked again, so what it had half written is no longer its last word. */
export function retry(items: Item[]): void {
  const index = items.findLastIndex(({ kind }) => kind !== "compacted" && kind !== "notice");
  const item = items[index];
  if (item?.kind === "cut") items[index] = { ...item, kind: "attempt" };
}

export function addReply(
  items: Item[],
  event: Schemas["AssistantMessage"],
  { key, clock }: Placed,
  runModel: string | undefined,
): void {
  const { number } = event;
  retry(items);
  if (event.thinking.trim())
    items.push({ kind: "thought", key: `${key}.thought`, clock, number, text: event.thinking });
  if (event.text.trim()) {
    const kind = event.cut ? "cut" : event.calls.length > 0 ? "remark" : "answer";
    const model = runModel && event.model !== runModel ? event.model : undefined;
    items.push({ kind, key, clock, number, text: event.text, model });
  }
  if (event.cut) return;
  for (const [index, call] of event.calls.entries()) {
    items.push({ kind: "step", key: `${key}.${index}`, clock, call, state: "pending", previews: [] });
  }
}
