import { get } from "node:http";
import { createInterface } from "node:readline";
import { direct } from "./api-proxy.ts";
import type { Connection, Supervisor } from "./supervisor.ts";

const RETRY_MS = 2000;

type Words = { en: string; zh: string };
export type Counts = { running: number; waiting: number };
export type Announcement = { conversation: string; title: Words; body: Words };
/** As in the backend's protocol/desktop.py. */
export type Activity = Counts & { announcement?: Announcement | null; withdrawn?: string | null };

// "close" follows every failure.
const ignore = () => {};

export const IDLE: Counts = { running: 0, waiting: 0 };

/** Passes on what the backend pushes, through its restarts. One that is gone has nothing under way. */
export function followActivity(backend: Supervisor, listener: (activity: Activity) => void): void {
  // A run may end between the backend's start and this connection.
  let heard = performance.timeOrigin;

  function hear(line: string): void {
    heard = Date.now();
    listener(JSON.parse(line));
  }

  function follow(connection: Connection | null): void {
    if (!connection || connection !== backend.connection) return;
    const options = { agent: direct, headers: { authorization: connection.authorization } };
    const request = get(
      `${connection.origin}/api/desktop/activity?since=${heard / 1000}`,
      options,
      (reply) => {
        if (reply.statusCode !== 200) return void reply.resume();
        createInterface(reply).on("line", hear).on("error", ignore);
      },
    );
    request.on("error", ignore).on("close", () => setTimeout(follow, RETRY_MS, connection));
  }

  backend.on("change", () => (backend.connection ? follow(backend.connection) : listener(IDLE)));
  follow(backend.connection);
}
