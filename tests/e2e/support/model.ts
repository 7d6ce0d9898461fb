import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, venvProgram } from "../../../scripts/steps/paths.mjs";
import type { Scratch } from "./scratch.ts";
import { type Server, startServer } from "./server.ts";

export type Reply = {
  text?: string;
  thinking?: string;
  calls?: { name: string; arguments: unknown }[];
  /** Seconds between chunks. */
  pace?: number;
  [option: string]: unknown;
};

export type MockModel = Server & {
  /** The variables that make this the backend's model, with no first-run set-up. */
  env: Record<string, string>;
  /** The bodies of the requests so far. */
  requests(): Promise<Record<string, unknown>[]>;
};

/** Plays back the replies in order. `url` is the base URL, ending in /v1. */
export async function startModel(scratch: Scratch, replies: Reply[]): Promise<MockModel> {
  const script = join(scratch.root, `${randomUUID()}.json`);
  writeFileSync(script, JSON.stringify(replies));
  const server = await startServer(
    venvProgram("python"),
    [join(ROOT, "tests", "support", "mock_model.py"), script],
    { cwd: scratch.root, env: scratch.env },
  );
  return {
    ...server,
    env: { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: "test-key", DESKHAND_MODEL: "openai/mock" },
    requests: async () => (await fetch(new URL("/requests", server.url))).json(),
  };
}
