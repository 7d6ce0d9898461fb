import type { LogEvent } from "../../../api/types";

const title = { en: "Ran ls", zh: "运行了 ls" };
export const started = { type: "run_started", mode: "execute", model: "openai/mock" };
export const user = (text: string, queued?: number) => ({
  type: "user_message",
  text,
  attachments: [],
  queued,
});
export const reply = (text: string, ...calls: string[]) => ({
  type: "assistant_message",
  model: "openai/mock",
  text,
  thinking: "",
  calls: calls.map((id) => ({ id, name: "shell", arguments: "{}" })),
});
export const finished = (call: string, text = "") => ({
  type: "tool_finished",
  call,
  outcome: "ok",
  title,
  text,
  previews: [],
});
export const asked = (call: string) => ({
  type: "request_opened",
  id: "r",
  request: { kind: "approval", items: [{ call, title }] },
});
export const answered = { type: "request_answered", id: "r", answer: { accept: true } };
export const ended = (status: string) => ({ type: "run_ended", status });

/** Numbers the events, and spaces them a second apart unless they say otherwise. */
export function log(...events: object[]): LogEvent[] {
  return events.map((event, index) => ({ number: index + 1, at: 1000 + index, ...event }) as LogEvent);
}
