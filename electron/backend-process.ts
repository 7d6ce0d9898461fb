import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const START_LIMIT_MS = 60_000;
const STOP_LIMIT_MS = 10_000;
const LAST_WORDS_MS = 500;

export type BackendProcess = {
  /** Its origin once it listens, or null if it ends first. */
  listening: Promise<string | null>;
  ended: Promise<void>;
  stop(): Promise<void>;
};

function originIn(line: string): string | null {
  try {
    const url = new URL(JSON.parse(line).url);
    return url.hostname === "127.0.0.1" ? url.origin : null;
  } catch {
    return null;
  }
}

/** One life of the backend. It exits when its stdin closes, which happens however this process ends. */
export function spawnBackend(program: string, token: string, log: (line: string) => void): BackendProcess {
  const child = spawn(program, ["serve", "--port", "0", "--json", "--exit-with-stdin"], {
    env: { ...process.env, DESKHAND_TOKEN: token },
    // Outside our process group, a signal to the group leaves it alive to end its own children.
    // On Windows the option would open a console window instead.
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  child.stdin.on("error", (error) => log(error.message));
  createInterface(child.stderr).on("line", log);

  const ended = new Promise<void>((resolve) => {
    const closed = new Promise((done) => child.once("close", done));
    child.on("error", (error) => {
      log(`The backend could not be run: ${error.message}`);
      resolve();
    });
    child.once("exit", async (status, signal) => {
      // Its last output may still be in the pipe, which a child that it left behind may hold open.
      await Promise.race([closed, sleep(LAST_WORDS_MS)]);
      if (status !== 0) log(`The backend ended with ${signal ?? `status ${status}`}.`);
      resolve();
    });
  });

  const announced = new Promise<string>((resolve) => {
    createInterface(child.stdout).on("line", (line) => {
      const origin = originIn(line);
      if (origin) resolve(origin);
      else log(line);
    });
  });

  const overdue = setTimeout(() => {
    log(`The backend did not listen within ${START_LIMIT_MS / 1000} seconds.`);
    child.kill("SIGKILL");
  }, START_LIMIT_MS);

  return {
    listening: Promise.race([announced, ended.then(() => null)]).finally(() => clearTimeout(overdue)),
    ended,
    async stop() {
      child.stdin.end();
      const stuck = setTimeout(() => child.kill("SIGKILL"), STOP_LIMIT_MS);
      await ended;
      clearTimeout(stuck);
    },
  };
}
