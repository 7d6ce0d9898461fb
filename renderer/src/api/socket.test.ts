import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { speak } from "../locales/i18n";
import { Socket } from "./socket";

await speak("en");

class FakeWire {
  static all: FakeWire[] = [];
  sent: Record<string, unknown>[] = [];
  onopen?: () => void;
  onclose?: () => void;
  onmessage?: (message: { data: string }) => void;
  close = vi.fn();

  constructor(readonly url: string) {
    FakeWire.all.push(this);
  }

  send(frame: string) {
    this.sent.push(JSON.parse(frame));
  }

  deliver(...frames: object[]) {
    for (const frame of frames) this.onmessage?.({ data: JSON.stringify(frame) });
  }
}

const wire = () => FakeWire.all.at(-1) as FakeWire;
const event = (number: number, conversation = "c") => ({ type: "note", conversation, number });

function connected() {
  const socket = new Socket({ onOpen: vi.fn(), onClose: vi.fn(), onConversation: vi.fn() });
  const follower = { onRestart: vi.fn(), onFrame: vi.fn(), onRefusal: vi.fn() };
  socket.connect("ws://first");
  wire().onopen?.();
  return { socket, follower };
}

beforeEach(() => {
  FakeWire.all = [];
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeWire);
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a reconnect resumes after the last event seen, and hands over no event twice", () => {
  const { socket, follower } = connected();
  socket.follow("c", 4, follower);
  wire().deliver(event(5), event(6), event(7, "other"));
  wire().onclose?.();
  vi.runOnlyPendingTimers();
  wire().onopen?.();
  expect(FakeWire.all).toHaveLength(2);
  expect(wire().sent).toMatchObject([{ type: "subscribe", conversation: "c", after: 6 }]);
  wire().deliver(event(6), event(7));
  expect(follower.onFrame.mock.calls.map(([frame]) => frame.number)).toEqual([5, 6, 7]);
  expect(follower.onRestart).toHaveBeenCalledTimes(2);
});

test("a backend at a new address takes over the subscriptions, and the old address is given up", () => {
  const { socket, follower } = connected();
  socket.follow("c", 2, follower);
  wire().onclose?.();
  socket.connect("ws://second");
  vi.runAllTimers();
  wire().onopen?.();
  expect(FakeWire.all.map(({ url }) => url)).toEqual(["ws://first", "ws://second"]);
  expect(wire().sent).toMatchObject([{ type: "subscribe", after: 2 }]);
});

test("a refused command fails with the backend's sentence", async () => {
  const stopping = connected().socket.send({ type: "stop", conversation: "c" });
  const problem = { en: "Nothing is running.", zh: "没有正在进行的运行。" };
  wire().deliver({ type: "reply", id: wire().sent[0]?.id, problem });
  await expect(stopping).rejects.toMatchObject({ problem });
});

test("a command whose reply was lost fails and is not repeated, while an unsent one waits", async () => {
  const { socket } = connected();
  const lost = socket.send({ type: "steer", conversation: "c", text: "lost" });
  wire().onclose?.();
  await expect(lost).rejects.toThrow("not answering");
  void socket.send({ type: "steer", conversation: "c", text: "waited" });
  vi.runOnlyPendingTimers();
  wire().onopen?.();
  expect(wire().sent).toMatchObject([{ text: "waited" }]);
});

test("a live view opens again on a new connection, and what was typed in between is not sent", () => {
  const { socket } = connected();
  const viewer = { onRestart: vi.fn(), onData: vi.fn() };
  const view = socket.live("terminal", { id: "1" }, viewer);
  wire().onclose?.();
  view.send("lost");
  vi.runOnlyPendingTimers();
  wire().onopen?.();
  view.send("kept");
  const key = wire().sent[0]?.key;
  expect(wire().sent).toEqual([
    { type: "live_open", key, view: "terminal", parameters: { id: "1" } },
    { type: "live_input", key, data: "kept" },
  ]);
  wire().deliver({ type: "live_data", key, data: 1 }, { type: "live_data", key: "other", data: 2 });
  expect(viewer.onData.mock.calls).toEqual([[1]]);
  expect(viewer.onRestart).toHaveBeenCalledTimes(2);
});

test("a live view that has ended or was closed stays so", () => {
  const { socket } = connected();
  const viewer = { onData: vi.fn(), onEnd: vi.fn() };
  socket.live("ended", {}, viewer);
  socket.live("closed", {}, viewer).close();
  const [ended, closed] = wire().sent.map(({ key }) => key);
  wire().deliver(
    { type: "live_ended", key: ended, problem: { en: "No", zh: "不行" } },
    { type: "live_data", key: closed, data: 1 },
  );
  wire().onclose?.();
  vi.runOnlyPendingTimers();
  wire().onopen?.();
  expect(wire().sent).toEqual([]);
  expect(viewer.onData).not.toHaveBeenCalled();
  expect(viewer.onEnd.mock.calls).toMatchObject([[{ problem: { en: "No" } }]]);
});
