import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/steps/paths.mjs";
import { test as base, expect } from "./support/desktop.ts";
import { familyOf, survivorsOf } from "./support/processes.ts";

type Started = { pid: number; output(): string };

const test = base.extend<{ npmStart(env: Record<string, string>): Started }>({
  npmStart: async ({ scratch }, use) => {
    const pids: number[] = [];
    await use((env) => {
      const child = spawn(
        process.execPath,
        ["scripts/start.mjs", "--disable-gpu", "--remote-debugging-port=0"],
        {
          cwd: ROOT,
          env: { ...scratch.env, ...env },
        },
      );
      let output = "";
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
      pids.push(Number(child.pid));
      return { pid: Number(child.pid), output: () => output };
    });
    // Each test ends by killing the script alone, which must take everything else with it.
    for (const pid of pids) {
      const family = familyOf(pid);
      process.kill(pid, "SIGKILL");
      await expect.poll(() => survivorsOf(family)).toEqual([]);
    }
  },
});

const DEBUGGER = /ws:\/\/127\.0\.0\.1:\S+(?=\s)/;
const LINK = /http:\/\/127\.0\.0\.1:\S+(?=\s)/;

test("npm start opens the app in a window", async ({ npmStart, electronPath, playwright }) => {
  const { pid, output } = npmStart({
    ELECTRON_OVERRIDE_DIST_PATH: process.env.ELECTRON_OVERRIDE_DIST_PATH ?? "",
  });
  await expect.poll(output).toMatch(DEBUGGER);
  expect(familyOf(pid)[1].command).toContain(electronPath);
  const [windows] = (await playwright.chromium.connectOverCDP(String(DEBUGGER.exec(output())))).contexts();
  const page = windows.pages()[0] ?? (await windows.waitForEvent("page"));
  await expect(page.getByRole("heading", { name: "Welcome to Deskhand" })).toBeVisible();
});

test("with no display, npm start prints a link that signs a browser in", async ({ npmStart, page }) => {
  const { output } = npmStart({ DISPLAY: "", WAYLAND_DISPLAY: "", SSH_CONNECTION: "remote" });
  await expect.poll(output).toMatch(LINK);
  expect(output()).toContain("There is no display");
  await page.goto(String(LINK.exec(output())));
  await expect(page.getByRole("heading", { name: "Welcome to Deskhand" })).toBeVisible();
});

test("where Electron's sandbox cannot start, npm start says so and serves a browser", async ({
  npmStart,
  scratch,
}) => {
  test.skip(process.platform !== "linux", "Only Linux restricts user namespaces.");
  const refusal = "The SUID sandbox helper binary was found, but is not configured correctly.";
  writeFileSync(join(scratch.root, "electron"), `#!/bin/sh\necho '${refusal}' >&2\nexit 133\n`, {
    mode: 0o755,
  });
  const { output } = npmStart({ DISPLAY: ":99", ELECTRON_OVERRIDE_DIST_PATH: scratch.root });
  await expect.poll(output).toMatch(LINK);
  expect(output()).toContain("restricts the user namespaces");
});
