import { createStore } from "zustand";
import { api, body } from "../../../api/client";
import { socket } from "../../../api/connection";
import type { LogEvent } from "../../../api/types";
import { EMPTY_STORY, fold, type Story } from "./story";
import { advance, NO_STREAMS, type Streams } from "./streams";

const PAGE = 5000;
/** Frames are gathered for this long and drawn together, so that a fast stream leaves time for typing. */
const GATHER_MS = 32;
const KEPT_FEEDS = 8;

interface FeedState {
  loaded: boolean;
  error: Error | null;
  story: Story;
  streams: Streams;
}

/** One conversation's story, kept current while it is on screen. */
export class Feed {
  readonly store = createStore<FeedState>(() => ({
    loaded: false,
    error: null,
    story: EMPTY_STORY,
    streams: NO_STREAMS,
  }));
  private events: LogEvent[] = [];
  private streams = NO_STREAMS;
  private timer?: ReturnType<typeof setTimeout>;
  private session?: AbortController;

  constructor(readonly id: string) {}

  async start(): Promise<void> {
    this.stop();
    this.session = new AbortController();
    const { signal } = this.session;
    this.store.setState({ error: null });
    try {
      await this.catchUp(signal);
    } catch (error) {
      if (!signal.aborted) this.store.setState({ error: error as Error });
      return;
    }
    if (signal.aborted) return;
    const unfollow = socket.follow(this.id, this.store.getState().story.last, {
      onRestart: () => this.gather(NO_STREAMS),
      onFrame: (frame) => {
        if (frame.type !== "delta") this.events.push(frame);
        this.gather(advance(this.streams, frame));
      },
      onRefusal: (error) => this.store.setState({ error }),
    });
    signal.addEventListener("abort", unfollow);
  }

  stop(): void {
    this.session?.abort();
    this.streams = NO_STREAMS;
    this.publish();
  }

  private async catchUp(signal: AbortSignal): Promise<void> {
    let { story } = this.store.getState();
    let page: LogEvent[];
    do {
      const params = { path: { id: this.id }, query: { after: story.last, limit: PAGE } };
      // The route is a text stream only for a client that asks for one.
      page = (await body(api.GET("/api/conversations/{id}/events", { params, signal }))) as LogEvent[];
      story = fold(story, page);
    } while (page.length === PAGE);
    signal.throwIfAborted();
    this.store.setState({ story, loaded: true });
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
