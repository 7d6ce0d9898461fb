import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { chromium, expect, type Page } from "@playwright/test";
import { hasDisplay, SANDBOX_FLAGS } from "../../../scripts/steps/electron-runtime.mjs";
import { need } from "./counterparts.ts";
import { test as base } from "./fixtures.ts";
import { familyOf, survivorsOf } from "./processes.ts";

export { expect };

export type Packaged = {
  page: Page;
  pid: number;
  exited: Promise<unknown>;
  /** Resolves once the app and all that it started have ended. */
  end(signal?: NodeJS.Signals): Promise<void>;
};

type Fixtures = {
  /** The packaged app's program, where it was built or installed. */
  packaged: string;
  /** The program in a copy of the Linux package, under a path with spaces and Chinese characters. */
  moved: string;
  launch(program: string, env?: Record<string, string>): Promise<Packaged>;
};

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  packaged: async ({}, use) => {
    need(hasDisplay(), "There is no display: install xvfb and xauth, and run `npm test`.");
    const advice =
      "No app is packaged: run `npm run dist -- --dir` and set DESKHAND_TEST_PACKAGED to its program.";
    await use(need(process.env.DESKHAND_TEST_PACKAGED, advice));
  },
  moved: async ({ packaged, scratch }, use) => {
    test.skip(process.platform !== "linux", "It moves the Linux package.");
    const folder = join(scratch.root, "应用 程序", "Desk hand");
    cpSync(dirname(packaged), folder, { recursive: true, verbatimSymlinks: true });
    await use(join(folder, basename(packaged)));
  },
  // Playwright's Electron driver needs Node's inspector, which a fuse has removed. Chromium's own protocol remains.
  launch: async ({ scratch }, use) => {
    const launched: Packaged["end"][] = [];
    await use(async (program, env) => {
      const flags = [...SANDBOX_FLAGS, "--disable-gpu", "--lang=en-US", "--remote-debugging-port=0"];
      const child = spawn(program, flags, { cwd: scratch.root, env: { ...scratch.env, ...env } });
      const exited = once(child, "exit");
      const pid = Number(child.pid);
      async function end(signal?: NodeJS.Signals) {
        if (child.exitCode !== null || child.signalCode) return;
        const family = familyOf(pid);
        child.kill(signal);
        await expect.poll(() => survivorsOf(family)).toEqual([]);
      }
      launched.push(end);
      let output = "";
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
      const ADDRESS = /DevTools listening on (\S+)\s/;
      await expect.poll(() => output, { timeout: 60_000, intervals: [50] }).toMatch(ADDRESS);
      const [context] = (await chromium.connectOverCDP(String(ADDRESS.exec(output)?.[1]))).contexts();
      const page = context.pages()[0] ?? (await context.waitForEvent("page"));
      await page.getByRole("main").waitFor();
      return { page, pid, exited, end };
    });
    for (const end of launched) await end("SIGKILL");
  },
});

/** Calls the backend as the page does. */
export function api(page: Page, path: string) {
  return page.evaluate(async (url) => (await fetch(url)).json(), `/api${path}`);
}
