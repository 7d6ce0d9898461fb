import { createStore } from "zustand";
import { socket } from "../../../api/connection";
import type { LogEvent } from "../../../api/types";
import { places } from "../transcript/places";
import { readOn, readTail } from "./reading";
import { EMPTY_STORY, fold, type Story } from "./story";
import { advance, NO_STREAMS, type Streams } from "./streams";

/** Time for the tail to be drawn before the rest of the log competes with it. */
const HEAD_START_MS = 100;
/** Frames are gathered for this long and drawn together, so that a fast stream leaves time for typing. */
const GATHER_MS = 32;
const KEPT_FEEDS = 8;

interface FeedState {
  loaded: boolean;
  /** A long conversation is drawn from its tail while the rest is read. */
  whole: boolean;
  error: Error | null;
  story: Story;
  streams: Streams;
}

/** One conversation's story, kept current while it is on screen. */
export class Feed {
  readonly store = createStore<FeedState>(() => ({
    loaded: false,
    whole: false,
    error: null,
    story: EMPTY_STORY,
    streams: NO_STREAMS,
  }));
  private events: LogEvent[] = [];
  /** What has arrived while the log is being read again. */
  private arrivals?: LogEvent[];
  private streams = NO_STREAMS;
  private timer?: ReturnType<typeof setTimeout>;
  private session?: AbortController;

  constructor(readonly id: string) {}

  async start(): Promise<void> {
    this.stop();
    this.session = new AbortController();
    const { signal } = this.session;
    this.store.setState({ error: null });
    await this.reporting(signal, async () => {
      const known = this.store.getState();
      const { story, whole } = known.whole
        ? { story: await readOn(this.id, known.story, signal), whole: true }
        : await readTail(this.id);
      signal.throwIfAborted();
      this.store.setState({ story, whole, loaded: true });
      this.follow(story.last, signal);
      const deletedSince = (story.latest.events_deleted?.number ?? 0) > known.story.last;
      if (!whole || (known.whole && deletedSince)) await this.readAgain(signal);
    });
  }

  stop(): void {
    this.session?.abort();
    this.streams = NO_STREAMS;
    this.publish();
  }

  private async reporting(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!signal.aborted) this.store.setState({ error: error as Error });
    }
  }

  private follow(after: number, signal: AbortSignal): void {
    const unfollow = socket.follow(this.id, after, {
      onRestart: () => this.gather(NO_STREAMS),
      onFrame: (frame) => {
        if (frame.type !== "delta") {
          this.events.push(frame);
          this.arrivals?.push(frame);
        }
        this.gather(advance(this.streams, frame));
        // A deletion also takes its commands out of receipts that have been read already.
        if (frame.type === "events_deleted") void this.reporting(signal, () => this.readAgain(signal));
      },
      onRefusal: (error) => this.store.setState({ error }),
    });
    signal.addEventListener("abort", unfollow);
  }

  /** Folds the log from its start, out of sight, and puts that story in the place of the one on screen. */
  private async readAgain(signal: AbortSignal): Promise<void> {
    this.publish();
    const { last } = this.store.getState().story;
    const since: LogEvent[] = [];
    this.arrivals = since;
    // A reader who left off higher up is waiting for the rest.
    if (!places.getState()[this.id]) await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    const earlier = await readOn(this.id, EMPTY_STORY, signal, last);
    signal.throwIfAborted();
    if (this.arrivals !== since) return;
    this.arrivals = undefined;
    // The view is held in place from its end, so what is not drawn yet must come in a change of its own.
    const drawn = since.slice(0, since.length - this.events.length);
    this.store.setState({ story: fold(earlier, drawn), whole: true });
  }

  private gather(streams: Streams): void {
    this.streams = streams;
    this.timer ??= setTimeout(() => this.publish(), GATHER_MS);
  }

  private publish(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const story = fold(this.store.getState().story, this.events.splice(0));
    this.store.setState({ story, streams: this.streams });
  }
}

const feeds = new Map<string, Feed>();

/** The most recently opened conversations stay in memory, so going back to one is instant. */
export function feedOf(id: string): Feed {
  const feed = feeds.get(id) ?? new Feed(id);
  feeds.delete(id);
  feeds.set(id, feed);
  for (const old of [...feeds.keys()].slice(0, -KEPT_FEEDS)) feeds.delete(old);
  return feed;
}

/** Has the backend at work while the button is still down and the page is being drawn. */
export function expectOpening(id: string): void {
  if (!feeds.get(id)?.store.getState().whole) void readTail(id);
}
