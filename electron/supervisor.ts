import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type BackendProcess, spawnBackend } from "./backend-process.ts";
import type { BackendState } from "./bridge.ts";

const RESTART_DELAYS_MS = [0, 500, 2000];
const HEALTHY_AFTER_MS = 60_000;
const LOG_LINES = 100;

/** What it takes to call the backend. It never leaves the main process. */
export type Connection = { origin: string; authorization: string };

/** Keeps one backend running, and emits "change" with each new state. */
export class Supervisor extends EventEmitter {
  state: BackendState = { status: "starting" };
  connection: Connection | null = null;
  private process: BackendProcess | null = null;
  private supervision = new AbortController();

  constructor(private readonly program: string) {
    super();
    // Every request that waits for the backend is a listener.
    this.setMaxListeners(0);
  }

  /** Starts afresh, after ending the backend that is running, if any. */
  async start(): Promise<void> {
    const stopped = this.stop();
    this.supervision = new AbortController();
    const { signal } = this.supervision;
    this.publish({ status: "starting" });
    await stopped;
    await this.supervise(signal);
  }

  async stop(): Promise<void> {
    this.supervision.abort();
    await this.process?.stop();
  }

  /** Waits out a start or a restart. Null if the backend has failed. */
  async connected(): Promise<Connection | null> {
    while (this.state.status === "starting") await once(this, "change");
    return this.connection;
  }

  private async supervise(signal: AbortSignal): Promise<void> {
    const tail: string[] = [];
    const log = (line: string) => {
      console.error(line);
      if (tail.push(line) > LOG_LINES) tail.shift();
    };
    let restarts = 0;
    while (!signal.aborted) {
      const served = await this.runOnce(signal, log);
      if (signal.aborted) return;
      if (served >= HEALTHY_AFTER_MS) restarts = 0;
      const delay = RESTART_DELAYS_MS[restarts++];
      if (delay === undefined) return this.publish({ status: "failed", log: tail.join("\n") });
      this.publish({ status: "starting" });
      await sleep(delay);
    }
  }

  /** Runs a backend until it ends, and returns how many milliseconds it served. */
  private async runOnce(signal: AbortSignal, log: (line: string) => void): Promise<number> {
    const token = randomBytes(32).toString("base64url");
    const backend = spawnBackend(this.program, token, log);
    this.process = backend;
    const origin = await backend.listening;
    if (!origin || signal.aborted) return 0;

    const since = performance.now();
    const socketUrl = `${origin.replace("http", "ws")}/ws`;
    this.publish({ status: "ready", socketUrl }, { origin, authorization: `Bearer ${token}` });
    await backend.ended;
    return performance.now() - since;
  }

  private publish(state: BackendState, connection: Connection | null = null): void {
    this.state = state;
    this.connection = connection;
    this.emit("change", state);
  }
}
