import { expect, test } from "vitest";
import { ended, finished, log, reply, started, user } from "./events.fixture";
import type { Entry } from "./items";
import { layOut } from "./rows";
import { EMPTY_STORY, fold } from "./story";
import { advance, NO_STREAMS } from "./streams";

const words = { en: "Busy", zh: "繁忙" };
const delayed = (next = "openai/mock") => ({
  type: "model_delayed",
  model: "openai/mock",
  next,
  reason: words,
});
const compacted = { type: "compacted", tokens_before: 800, tokens_after: 200, window: 1000 };
const receipt = (run: string, steps = 1) => ({ type: "receipt", run, steps, files: [], command_count: 0 });
const queued = (text: string) => ({ type: "message_queued", text, later: true });
const exchange = (text: string) => [started, user(text), reply(`To ${text}`), receipt(text), ended("done")];

const story = (...events: object[]) => fold(EMPTY_STORY, log(...events));
const kinds = (...events: object[]) => layOut(story(...events), {}).map(({ kind }) => kind);

test("a delay is the present until something follows it, and then folds away with the reply that broke off", () => {
  const waiting = [started, user("go"), { ...reply("Hal"), cut: true }, delayed()];
  expect(story(...waiting)).toMatchObject({ delay: { number: 4 }, items: [{}, { kind: "attempt" }] });
  const answered = story(...waiting, reply("Whole"));
  expect(answered.delay).toBeUndefined();
  expect(layOut(answered, {}).map(({ kind }) => kind)).toEqual(["user", "work", "answer"]);
  expect(layOut(answered, { "2.work": true }).slice(2, 4)).toMatchObject([
    { text: "Hal" },
    { kind: "delay" },
  ]);
});

test("a silence in mid-reply keeps what was written, and ends with the next word", () => {
  const delta = { type: "delta", stream: "text", text: "a" };
  const stalled = log(delta, delayed()).reduce(advance, NO_STREAMS);
  expect(stalled).toMatchObject({ text: "a", stalled: true });
  expect(log(delta).reduce(advance, stalled)).toMatchObject({ text: "aa", stalled: false });
});

test.each([
  ["openai/mock", [], "openai/mock", undefined],
  ["openai/mock", [], "other/spare", "other/spare"],
  ["from-the-library", [], "openai/mock", undefined],
  ["from-the-library", [delayed("other/spare")], "other/spare", "other/spare"],
])("a run of %s, after %j, answered by %s, names %s", (model, between, answering, named) => {
  const { items } = story({ ...started, model }, ...between, { ...reply("Hi"), model: answering });
  expect(items.at(-1)).toMatchObject({ kind: "answer", model: named });
});

test("notices and the last compaction stay in view when the steps fold", () => {
  const step = [reply("", "a"), finished("a")];
  const notice = { type: "notice", text: words };
  expect(kinds(started, user("go"), ...step, compacted, notice, ...step, compacted, reply("Done"))).toEqual([
    "user",
    "work",
    "notice",
    "compacted",
    "answer",
  ]);
});

test("the context is the latest that was measured", () => {
  const measured = { ...reply("a"), context: 700, window: 1000 };
  expect(story(measured, { ...reply("b"), context: 0, window: 0 }).context).toEqual({
    tokens: 700,
    window: 1000,
  });
  expect(story(measured, compacted).context?.tokens).toBe(200);
});

test("a bare /compact shows its progress, then a divider and no receipt", () => {
  const begun = [...exchange("one"), started, { type: "compaction_started" }];
  expect(story(...begun).compacting).toBe(true);
  expect(kinds(...begun, compacted, receipt("two", 0), ended("done")).slice(3)).toEqual(["compacted"]);
});

test("a rewind takes away messages, receipts, the to-do list and the context, live as on opening", () => {
  const second = [started, user("two"), { type: "todo_list" }, { ...reply("b"), context: 5, window: 9 }];
  const events = log(...exchange("one"), ...second, receipt("two"), ended("done"), {
    type: "rewound",
    to: 6,
  });
  const live = events.reduce((before, event) => fold(before, [event]), EMPTY_STORY);
  expect(live).toEqual(fold(EMPTY_STORY, events));
  expect(live.items).toEqual(story(...exchange("one")).items);
  expect([live.last, live.latest.todo_list, live.context]).toEqual([12, undefined, undefined]);
});

test("a rewind into a run does not leave it running", () => {
  const events = [started, user("go"), reply("", "a"), finished("a"), user("also"), ended("done")];
  expect(story(...events, { type: "rewound", to: 5 }).status).toBe("done");
});

test("a deleted answer goes, with a receipt that had nothing else to tell", () => {
  const events = [...exchange("one"), ...exchange("two"), { type: "events_deleted", numbers: [3] }];
  expect(kinds(...events)).toEqual(["user", "user", "answer", "receipt"]);
});

test("a message for later outlasts a stop and a rewind, until it is sent or withdrawn", () => {
  const events = [started, queued("a"), queued("b"), queued("c"), ended("stopped"), started, user("a", 2)];
  const left = (...more: object[]) => story(...events, ...more).queued.map(({ text }) => text);
  expect(left({ type: "rewound", to: 4 })).toEqual(["b", "c"]);
  expect(left({ type: "message_withdrawn", queued: 3 })).toEqual(["c"]);
});

test("a tail has the rows of the whole, and counts the steps that it leaves out", () => {
  const step = [reply("", "a"), finished("a")];
  const events = log(started, user("go"), ...step, ...step, ...step, reply("Done"), ended("done"));
  const tail: Entry[] = [...events.slice(0, 2), { type: "omitted", number: 3, steps: 2 }, ...events.slice(6)];
  const [early, whole] = [tail, events].map((entries) => layOut(fold(EMPTY_STORY, entries), {}));
  expect(early?.map(({ key }) => key)).toEqual(whole?.map(({ key }) => key));
  expect(early?.[1]).toMatchObject({ steps: 3, seconds: undefined });
});
