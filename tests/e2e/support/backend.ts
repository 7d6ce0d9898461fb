import { venvProgram } from "../../../scripts/steps/paths.mjs";
import type { Scratch } from "./scratch.ts";
import { type Server, startServer } from "./server.ts";

export type ServeOptions = {
  /** Added to the clean environment, such as a mock model's `env`. */
  env?: Record<string, string>;
  /** To serve again where a stopped backend did. Default: a free port. */
  port?: number;
};

export type Backend = Server & {
  port: number;
  /** Works once. */
  signInLink: string;
  /** For calling the API directly. */
  token: string;
};

/** Runs `deskhand serve` as someone with a browser would. */
export async function startBackend(scratch: Scratch, options: ServeOptions = {}): Promise<Backend> {
  const token = "token-of-the-end-to-end-tests-0123456789";
  const { url, stop } = await startServer(
    venvProgram("deskhand"),
    ["serve", "--port", String(options.port ?? 0), "--exit-with-stdin"],
    { cwd: scratch.workspace, env: { ...scratch.env, DESKHAND_TOKEN: token, ...options.env } },
  );
  const { origin, port } = new URL(url);
  return { url: origin, port: Number(port), signInLink: url, token, stop };
}
