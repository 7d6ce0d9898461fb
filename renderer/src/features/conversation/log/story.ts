import type { LogEvent, Schemas, Status } from "../../../api/types";
import type { DockProps } from "../../../app/feature";
import { hidesOthers, remaining } from "./hiding";
import type { Entry, Item, Placed } from "./items";
import { type Queue, requeue } from "./queue";
import { addReceipt, noteRestored } from "./receipts";
import { abandonSteps, addReply, callsOf, labelled, retry, updateStep } from "./steps";

/** A conversation's log, folded into what there is to show. */
export interface Story {
  last: number;
  status: Exclude<Status, "interrupted">;
  /** What it was folded from, to fold again when some of them are rewound or deleted. */
  events: Entry[];
  items: Item[];
  requests: Schemas["RequestOpened"][];
  queued: Queue;
  latest: DockProps["latest"];
  mode?: Schemas["RunStarted"]["mode"];
  model?: string;
  /** The same as replies name it. An id from the library gives that away only when its model is delayed. */
  asked?: string;
  /** What the run is held up by, for as long as nothing has followed it. */
  delay?: Schemas["ModelDelayed"];
  compacting?: boolean;
  /** How full the model's context window is, in tokens. */
  context?: { tokens: number; window: number };
  /** When the last event was logged, and how much of the time until then was not work. */
  time: { at: number; idle: number };
}

export const EMPTY_STORY: Story = {
  last: 0,
  status: "done",
  events: [],
  items: [],
  requests: [],
  queued: [],
  latest: {},
  time: { at: 0, idle: 0 },
};

function endRun(story: Story, event: Schemas["RunEnded"], placed: Placed): void {
  story.status = event.status;
  story.requests = [];
  story.compacting = false;
  abandonSteps(story.items);
  if (event.status !== "done") story.items.push({ kind: "ending", ...placed, event });
}

function choosing(model: string): Pick<Story, "model" | "asked"> {
  return { model, asked: model.includes("/") ? model : undefined };
}

function measure(story: Story, tokens: number, window: number): void {
  if (tokens > 0 && window > 0) story.context = { tokens, window };
}

const AFTER_A_DELAY = new Set<LogEvent["type"]>([
  "model_delayed",
  "assistant_message",
  "user_message",
  "compacted",
  "request_opened",
  "receipt",
  "run_ended",
]);

function apply(story: Story, event: Entry): void {
  if (event.type === "omitted") {
    const clock = story.time.at - story.time.idle;
    story.items.push({ kind: "omitted", key: String(event.number), clock, steps: event.steps });
    return;
  }
  const idle = story.time.idle + (story.status === "running" ? 0 : event.at - story.time.at);
  const placed = { key: String(event.number), clock: event.at - idle };
  story.time = { at: event.at, idle };
  story.last = event.number;
  Object.assign(story.latest, { [event.type]: event });
  if (story.delay && AFTER_A_DELAY.has(event.type)) {
    story.items.push({ kind: "delay", ...placed, key: String(story.delay.number), event: story.delay });
    story.delay = undefined;
  }
  switch (event.type) {
    case "run_started":
      Object.assign(story, { status: "running", mode: event.mode, ...choosing(event.model) });
      break;
    case "run_resumed":
      Object.assign(story, { status: "running", ...choosing(event.model) });
      if (story.items.at(-1)?.kind === "ending") story.items.pop();
      if (story.items.at(-1)?.kind === "receipt") story.items.pop();
      break;
    case "mode_changed":
      story.mode = event.mode;
      break;
    case "receipt":
      addReceipt(story.items, event, placed);
      break;
    case "files_restored":
      noteRestored(story.items, event);
      break;
    case "run_ended":
      endRun(story, event, placed);
      break;
    case "user_message": {
      const { number, text, attachments } = event;
      story.items.push({ kind: "user", ...placed, number, text, attachments });
      break;
    }
    case "assistant_message":
      addReply(story.items, event, placed, story.asked);
      measure(story, event.context, event.window);
      break;
    case "model_delayed":
      // Nobody is waiting for what is asked after the run, such as its title.
      if (story.status !== "running") break;
      retry(story.items);
      story.delay = event;
      story.asked ??= event.model;
      break;
    case "notice":
      story.items.push({ kind: "notice", ...placed, text: event.text });
      break;
    case "nudge":
      story.items.push({ kind: "nudge", ...placed, text: event.why });
      break;
    case "compaction_started":
      story.compacting = true;
      break;
    case "compacted":
      story.compacting = false;
      story.items.push({ kind: "compacted", ...placed, event });
      measure(story, event.tokens_after, event.window);
      break;
    case "rewound":
      // It may have cut into a run, whose end is then gone too.
      Object.assign(story, { status: "done", requests: [], delay: undefined, compacting: false });
      abandonSteps(story.items);
      break;
    case "plugin_card":
      story.items.push({ kind: "card", ...placed, event });
      break;
    case "tool_requested":
      story.items.push({ kind: "step", ...placed, call: event.call, state: "pending", previews: [] });
      break;
    case "tool_started":
      updateStep(story.items, event.call, { state: "pending", title: event.title, previews: event.previews });
      break;
    case "tool_finished":
      updateStep(story.items, event.call, {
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
      for (const { call, title } of callsOf(event)) updateStep(story.items, call, { state: "asking", title });
      break;
    case "request_answered": {
      const opened = story.requests.find(({ id }) => id === event.id);
      if (!opened) break;
      story.requests = story.requests.filter((request) => request !== opened);
      if (story.requests.length === 0) story.status = "running";
      const answer = labelled(event.answer, opened);
      for (const { call } of callsOf(opened))
        updateStep(story.items, call, opened.held ? { answer } : { state: "pending", answer });
      break;
    }
  }
}

/** Items that the events do not touch keep their identity, so that their rows are not drawn again. */
export function fold(before: Story, events: Entry[]): Story {
  if (events.length === 0) return before;
  const all = before.events.concat(events);
  const afresh = events.some(hidesOthers);
  const start = afresh ? EMPTY_STORY : before;
  const story = { ...start, items: [...start.items], latest: { ...start.latest } };
  story.queued = events.reduce(requeue, before.queued);
  story.events = afresh ? remaining(all) : all;
  for (const event of afresh ? story.events : events) apply(story, event);
  return story;
}

/** The mode that the composer starts from. One that a script or the terminal chose holds for that run only. */
export function nextMode({ mode, status, latest }: Story): Story["mode"] {
  const underWay = status === "running" || status === "waiting";
  const resumable = status === "stopped" || status === "failed";
  return underWay || resumable || latest.run_started?.origin === "app" ? mode : undefined;
}
