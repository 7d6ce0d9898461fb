import { Refusal, unreachable } from "./refusal";
import type { LogEvent, Schemas } from "./types";

type WithoutId<Frame> = Frame extends unknown ? Omit<Frame, "id"> : never;
export type Command = WithoutId<Schemas["ClientFrame"]>;

export interface Follower {
  /** The subscription starts or starts again, so anything half streamed is out of date. */
  onRestart(): void;
  onFrame(frame: LogEvent | Schemas["Delta"]): void;
  onRefusal(refusal: Refusal): void;
}

export interface Viewer<Data> {
  /** The view starts, or starts again on a new connection. */
  onRestart?(): void;
  onData(data: Data): void;
  onEnd?(refusal: Refusal | null): void;
}

export interface LiveView {
  /** What is sent with no connection is dropped. */
  send(data: unknown): void;
  close(): void;
}

interface Listeners {
  onOpen(): void;
  onClose(): void;
  onConversation(summary: Schemas["Conversation"]): void;
  onRemoved?(conversation: string): void;
}

interface Pending {
  frame: string;
  resolve(): void;
  reject(refusal: Refusal): void;
}

const RETRY_MS = [200, 500, 1000, 2000];

/** The WebSocket. It reconnects by itself, and hands each event of a conversation over exactly once. */
export class Socket {
  private wire?: WebSocket;
  private open = false;
  private failures = 0;
  private retry?: ReturnType<typeof setTimeout>;
  private nextId = 1;
  private readonly pending = new Map<number, Pending>();
  private readonly followed = new Map<string, { after: number; follower: Follower }>();

  private readonly views = new Map<string, { view: string; parameters: object; viewer: Viewer<never> }>();

  constructor(private readonly listeners: Listeners) {}

  connect(url: string): void {
    this.disconnect();
    const wire = new WebSocket(url);
    this.wire = wire;
    wire.onopen = () => this.opened();
    wire.onmessage = (message) => this.receive(JSON.parse(message.data));
    wire.onclose = () => {
      this.disconnect();
      this.rejectPending();
      const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)];
      this.retry = setTimeout(() => this.connect(url), wait);
      this.listeners.onClose();
    };
  }

  disconnect(): void {
    clearTimeout(this.retry);
    if (this.wire) {
      this.wire.onopen = this.wire.onmessage = this.wire.onclose = null;
      this.wire.close();
    }
    // What was sent may have been acted on, so it is never sent a second time.
    if (this.open) this.rejectPending();
    this.wire = undefined;
    this.open = false;
  }

  /** While there is no connection, a command waits for the next attempt and fails with it. */
  send(command: Command): Promise<void> {
    const id = this.nextId++;
    const frame = JSON.stringify({ ...command, id });
    return new Promise((resolve, reject) => {
      this.pending.set(id, { frame, resolve, reject });
      if (this.open) this.wire?.send(frame);
    });
  }

  follow(conversation: string, after: number, follower: Follower): () => void {
    this.followed.set(conversation, { after, follower });
    if (this.open) this.subscribe(conversation);
    return () => {
      this.followed.delete(conversation);
      // If this fails the connection is gone, and the subscription with it.
      if (this.open) this.send({ type: "unsubscribe", conversation }).catch(() => {});
    };
  }

  /** Opens one of the backend's live views, again after each reconnection, until it ends or is closed. */
  live<Data>(view: string, parameters: object, viewer: Viewer<Data>): LiveView {
    const key = String(this.nextId++);
    this.views.set(key, { view, parameters, viewer });
    if (this.open) this.openView(key);
    return {
      send: (data) => this.tell({ type: "live_input", key, data }),
      close: () => {
        if (this.views.delete(key)) this.tell({ type: "live_close", key });
      },
    };
  }

  private tell(frame: object): void {
    if (this.open) this.wire?.send(JSON.stringify(frame));
  }

  private openView(key: string): void {
    const { viewer, ...named } = this.views.get(key) ?? {};
    viewer?.onRestart?.();
    this.tell({ type: "live_open", key, ...named });
  }

  private opened(): void {
    this.open = true;
    this.failures = 0;
    for (const { frame } of this.pending.values()) this.wire?.send(frame);
    for (const conversation of this.followed.keys()) this.subscribe(conversation);
    for (const key of this.views.keys()) this.openView(key);
    this.listeners.onOpen();
  }

  private subscribe(conversation: string): void {
    const followed = this.followed.get(conversation);
    if (!followed) return;
    followed.follower.onRestart();
    this.send({ type: "subscribe", conversation, after: followed.after }).catch((refusal: Refusal) => {
      if (this.open) followed.follower.onRefusal(refusal);
    });
  }

  private receive(frame: Schemas["ServerFrame"]): void {
    if (frame.type === "reply") {
      const pending = this.pending.get(frame.id);
      this.pending.delete(frame.id);
      if (frame.problem) pending?.reject(new Refusal(frame.problem));
      else pending?.resolve();
    } else if (frame.type === "conversation_changed") {
      this.listeners.onConversation(frame.summary);
    } else if (frame.type === "conversation_removed") {
      this.listeners.onRemoved?.(frame.id);
    } else if (frame.type === "live_data") {
      this.views.get(frame.key)?.viewer.onData(frame.data as never);
    } else if (frame.type === "live_ended") {
      const viewer = this.views.get(frame.key)?.viewer;
      this.views.delete(frame.key);
      viewer?.onEnd?.(frame.problem && new Refusal(frame.problem));
    } else {
      const followed = this.followed.get(frame.conversation);
      if (!followed) return;
      if (frame.type !== "delta") {
        // Numbers have no gaps, so any other is a repeat or the tail of an earlier subscription.
        if (frame.number !== followed.after + 1) return;
        followed.after = frame.number;
      }
      followed.follower.onFrame(frame);
    }
  }

  private rejectPending(): void {
    for (const { reject } of this.pending.values()) reject(unreachable());
    this.pending.clear();
  }
}
