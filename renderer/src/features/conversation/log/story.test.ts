import { expect, test } from "vitest";
import type { LogEvent, Schemas } from "../../../api/types";
import { answered, asked, ended, finished, log, reply, started, user } from "./events.fixture";
import { layOut } from "./rows";
import { EMPTY_STORY, fold } from "./story";
import { advance, NO_STREAMS } from "./streams";

function kinds(events: LogEvent[], chosen = {}): string[] {
  return layOut(fold(EMPTY_STORY, events), chosen).map(({ kind }) => kind);
}

const TASK = log(
  started,
  user("go"),
  reply("Looking.", "a", "b"),
  finished("b"),
  finished("a"),
  reply("Done."),
  ended("done"),
);

test("steps show while the run goes on, fold under the answer, and open on request", () => {
  expect(kinds(TASK.slice(0, 4))).toEqual(["user", "work", "remark", "step", "step"]);
  const rows = layOut(fold(EMPTY_STORY, TASK), {});
  expect(rows).toMatchObject([{ kind: "user" }, { kind: "work", steps: 2, seconds: 4 }, { kind: "answer" }]);
  expect(kinds(TASK, { [String(rows[1]?.key)]: true })).toEqual([
    "user",
    "work",
    "remark",
    "step",
    "step",
    "answer",
  ]);
});

test("folding event by event gives the same story as folding all at once, and changes no earlier story", () => {
  const half = fold(EMPTY_STORY, TASK.slice(0, 3));
  const snapshot = structuredClone(half);
  const whole = TASK.slice(3).reduce((story, event) => fold(story, [event]), half);
  expect(whole).toEqual(fold(EMPTY_STORY, TASK));
  expect(half).toEqual(snapshot);
  expect(whole.items[0]).toBe(half.items[0]);
});

test("time spent waiting for the user is not counted as work", () => {
  const events = log(
    started,
    user("go"),
    reply("", "a"),
    asked("a"),
    { ...answered, at: 5000 },
    { ...finished("a"), at: 5002 },
    { ...reply("Done."), at: 5003 },
  );
  expect(layOut(fold(EMPTY_STORY, events), {})[1]).toMatchObject({ seconds: 5 });
});

test.each([
  [answered, "running", "pending"],
  [ended("stopped"), "stopped", "abandoned"],
])("a request closes with %j", (closing, status, state) => {
  const events = log(started, user("go"), reply("", "a"), asked("a"), closing);
  expect(fold(EMPTY_STORY, events.slice(0, 4))).toMatchObject({ status: "waiting", requests: [{ id: "r" }] });
  expect(kinds(events.slice(0, 4))).not.toContain("step");
  const story = fold(EMPTY_STORY, events);
  expect(story).toMatchObject({ status, requests: [] });
  expect(story.items[1]).toMatchObject({ state });
});

test("a call id that comes again belongs to the newer step", () => {
  const { items } = fold(
    EMPTY_STORY,
    log(started, reply("", "a"), finished("a", "one"), reply("", "a"), finished("a", "two")),
  );
  expect(items).toMatchObject([{ result: { text: "one" } }, { result: { text: "two" } }]);
});

test("a message stays queued until it is handed to the model", () => {
  const events = log(started, { type: "message_queued", text: "also" }, user("also", 2));
  expect(fold(EMPTY_STORY, events.slice(0, 2)).queued).toHaveLength(1);
  expect(fold(EMPTY_STORY, events)).toMatchObject({ queued: [], items: [{ kind: "user", text: "also" }] });
});

test("a cut reply is not an answer, and a failure goes once the run is resumed", () => {
  const events = log(started, { ...reply("Half"), cut: true }, ended("failed"), {
    type: "run_resumed",
    model: "a/b",
  });
  expect(kinds(events.slice(0, 3))).toEqual(["cut", "ending"]);
  expect(fold(EMPTY_STORY, events)).toMatchObject({
    status: "running",
    model: "a/b",
    items: [{ kind: "cut" }],
  });
});

test("notes and unknown events are counted but not shown", () => {
  const story = fold(EMPTY_STORY, log({ type: "note", text: "date" }, { type: "from_the_future" }));
  expect(story).toMatchObject({ last: 2, items: [] });
});

test("deltas add up, are replaced on request, and end with their event", () => {
  const delta = (fields: object) => ({ type: "delta", stream: "text", ...fields }) as Schemas["Delta"];
  const streams = [
    delta({ text: "stale" }),
    delta({ text: "Hel", replace: true }),
    delta({ text: "lo" }),
    delta({ stream: "output", call: "a", text: "1\n" }),
  ].reduce(advance, NO_STREAMS);
  expect(streams).toEqual({ text: "Hello", thinking: "", outputs: new Map([["a", "1\n"]]), stalled: false });
  expect(log(reply("Hello"), finished("a")).reduce(advance, streams)).toEqual(NO_STREAMS);
});

test("a run has one receipt, which carries its last undo", () => {
  const receipt = (run: string, steps: number) => ({
    type: "receipt",
    run,
    steps,
    files: [],
    command_count: 1,
  });
  const events = log(
    started,
    receipt("one", 1),
    ended("stopped"),
    { type: "run_resumed", model: "a/b" },
    receipt("one", 2),
    ended("done"),
    started,
    receipt("two", 3),
    ended("done"),
    { type: "files_restored", run: "one", direction: "undo" },
  );
  expect(kinds(events.slice(0, 3))).toEqual(["receipt", "ending"]);
  expect(kinds(events.slice(0, 4))).toEqual([]);
  const { items } = fold(EMPTY_STORY, events);
  expect(items).toMatchObject([
    { receipt: { steps: 2 }, restored: { direction: "undo" } },
    { receipt: { steps: 3 } },
  ]);
  expect(items[1]).not.toHaveProperty("restored");
});

test("a held command stays in view, and a late answer does not start it again", () => {
  const events = log(started, reply("", "a"), { ...asked("a"), held: true }, finished("a"), answered);
  expect(kinds(events.slice(0, 3))).toEqual(["work", "step"]);
  expect(fold(EMPTY_STORY, events).items).toMatchObject([{ state: "finished" }]);
});

test("the mode follows a change during the run", () => {
  expect(fold(EMPTY_STORY, log(started, { type: "mode_changed", mode: "plan" })).mode).toBe("plan");
});
