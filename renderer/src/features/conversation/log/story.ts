import type { LogEvent, Schemas, Status } from "../../../api/types";
import type { DockProps, ReceiptProps } from "../../../app/feature";

interface Placed {
  key: string;
  /** Unix time, less all the time before it that the conversation spent waiting or ended. */
  clock: number;
}

export interface Step extends Placed {
  kind: "step";
  call: Schemas["ToolCall"];
  /** `abandoned` is a call whose run ended before it had a result. */
  state: "pending" | "asking" | "finished" | "abandoned";
  title?: Schemas["Words"];
  previews: Schemas["ToolFinished"]["previews"];
  answer?: Schemas["Answer"];
  result?: Schemas["ToolFinished"];
}

export type Item =
  | Step
  | (Placed & { kind: "user"; text: string; attachments: Schemas["Attachment"][] })
  | (Placed & { kind: "thought" | "remark" | "answer" | "cut"; text: string })
  | (Placed & ReceiptProps & { kind: "receipt" })
  | (Placed & { kind: "ending"; event: Schemas["RunEnded"] });

/** A conversation's log, folded into what there is to show. */
export interface Story {
  last: number;
  status: Exclude<Status, "interrupted">;
  items: Item[];
  requests: Schemas["RequestOpened"][];
  queued: Schemas["MessageQueued"][];
  latest: DockProps["latest"];
  mode?: Schemas["RunStarted"]["mode"];
  model?: string;
  /** When the last event was logged, and how much of the time until then was not work. */
  time: { at: number; idle: number };
}

export const EMPTY_STORY: Story = {
  last: 0,
  status: "done",
  items: [],
  requests: [],
  queued: [],
  latest: {},
  time: { at: 0, idle: 0 },
};

/** Searches from the end, since some providers use the same call ids in every reply. */
function updateStep({ items }: Story, call: string, changes: Partial<Step>): void {
  const index = items.findLastIndex((item) => item.kind === "step" && item.call.id === call);
  const step = items[index];
  if (step?.kind === "step") items[index] = { ...step, ...changes };
}

function callsOf({ request }: Schemas["RequestOpened"]): { call: string; title?: Schemas["Words"] }[] {
  if (request.kind === "approval") return request.items;
  return request.kind === "question" ? [request] : [];
}

/** A form's values under the labels that the user saw, rather than the model's names for them. */
function labelled(answer: Schemas["Answer"], { request }: Schemas["RequestOpened"]): Schemas["Answer"] {
  if (request.kind !== "question") return answer;
  const labelOf = (name: string) => request.fields.find((field) => field.name === name)?.label || name;
  const values = Object.entries(answer.values ?? {}).map(([name, value]) => [labelOf(name), value]);
  return { ...answer, values: Object.fromEntries(values) };
}

function addReply({ items }: Story, event: Schemas["AssistantMessage"], { key, clock }: Placed): void {
  if (event.thinking.trim())
    items.push({ kind: "thought", key: `${key}.thought`, clock, text: event.thinking });
  if (event.text.trim()) {
    const kind = event.cut ? "cut" : event.calls.length > 0 ? "remark" : "answer";
    items.push({ kind, key, clock, text: event.text });
  }
  for (const [index, call] of event.calls.entries()) {
    items.push({ kind: "step", key: `${key}.${index}`, clock, call, state: "pending", previews: [] });
  }
}

function endRun(story: Story, event: Schemas["RunEnded"], placed: Placed): void {
  story.status = event.status;
  story.requests = [];
  for (let index = story.items.length - 1; index >= 0; index--) {
    const item = story.items[index];
    if (item?.kind === "answer" || item?.kind === "ending") break;
    if (item?.kind === "step" && !item.result) story.items[index] = { ...item, state: "abandoned" };
  }
  if (event.status !== "done") story.items.push({ kind: "ending", ...placed, event });
}

function findReceipt({ items }: Story, run: string): number {
  return items.findLastIndex((item) => item.kind === "receipt" && item.receipt.run === run);
}

function apply(story: Story, event: LogEvent): void {
  const idle = story.time.idle + (story.status === "running" ? 0 : event.at - story.time.at);
  const placed = { key: String(event.number), clock: event.at - idle };
  story.time = { at: event.at, idle };
  story.last = event.number;
  Object.assign(story.latest, { [event.type]: event });
  switch (event.type) {
    case "run_started":
      Object.assign(story, { status: "running", mode: event.mode, model: event.model });
      break;
    case "run_resumed":
      Object.assign(story, { status: "running", model: event.model });
      if (story.items.at(-1)?.kind === "ending") story.items.pop();
      if (story.items.at(-1)?.kind === "receipt") story.items.pop();
      break;
    case "mode_changed":
      story.mode = event.mode;
      break;
    case "receipt": {
      const earlier = findReceipt(story, event.run);
      if (earlier >= 0) story.items.splice(earlier, 1);
      story.items.push({ kind: "receipt", ...placed, receipt: event });
      break;
    }
    case "files_restored": {
      const index = findReceipt(story, event.run);
      const item = story.items[index];
      if (item?.kind === "receipt") story.items[index] = { ...item, restored: event };
      break;
    }
    case "run_ended":
      endRun(story, event, placed);
      break;
    case "message_queued":
      story.queued = [...story.queued, event];
      break;
    case "user_message":
      story.queued = story.queued.filter(({ number }) => number !== event.queued);
      story.items.push({ kind: "user", ...placed, text: event.text, attachments: event.attachments });
      break;
    case "assistant_message":
      addReply(story, event, placed);
      break;
    case "tool_started":
      updateStep(story, event.call, { state: "pending", title: event.title, previews: event.previews });
      break;
    case "tool_finished":
      updateStep(story, event.call, {
        state: "finished",
        clock: placed.clock,
        title: event.title,
        result: event,
        ...(event.previews.length > 0 && { previews: event.previews }),
      });
      break;
    case "request_opened":
      story.status = "waiting";
      story.requests = [...story.requests, event];
      // A command that is held has started, and its step goes on showing its output.
      if (event.held) break;
      for (const { call, title } of callsOf(event)) updateStep(story, call, { state: "asking", title });
      break;
    case "request_answered": {
      const opened = story.requests.find(({ id }) => id === event.id);
      if (!opened) break;
      story.requests = story.requests.filter((request) => request !== opened);
      if (story.requests.length === 0) story.status = "running";
      const answer = labelled(event.answer, opened);
      for (const { call } of callsOf(opened))
        updateStep(story, call, opened.held ? { answer } : { state: "pending", answer });
      break;
    }
  }
}

/** Items that the events do not touch keep their identity, so that their rows are not drawn again. */
export function fold(before: Story, events: LogEvent[]): Story {
  if (events.length === 0) return before;
  const story = { ...before, items: [...before.items], latest: { ...before.latest } };
  for (const event of events) apply(story, event);
  return story;
}

/** The mode that the composer starts from. One that a script or the terminal chose holds for that run only. */
export function nextMode({ mode, status, latest }: Story): Story["mode"] {
  const underWay = status === "running" || status === "waiting";
  const resumable = status === "stopped" || status === "failed";
  return underWay || resumable || latest.run_started?.origin === "app" ? mode : undefined;
}
