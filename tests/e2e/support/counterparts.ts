import { existsSync } from "node:fs";
import { chromium, test } from "@playwright/test";
import { findProgram } from "../../../scripts/steps/commands.mjs";
import type { Backend } from "./backend.ts";

const BROWSERS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** Playwright's own Chromium when it has been downloaded, else the system's. */
export function chromiumPath(): string | undefined {
  return [chromium.executablePath()].find(existsSync) ?? BROWSERS.map(findProgram).find(Boolean);
}

/** Skips the running test when its counterpart is missing, or fails it where all must be present. */
export function need<T>(counterpart: T, advice: string): NonNullable<T> {
  if (counterpart) return counterpart;
  if (process.env.DESKHAND_TEST_REQUIRE_ALL !== "1") {
    // The list reporter names a skipped test but leaves out the reason.
    console.log(`Skipped "${test.info().title}": ${advice}`);
    test.skip(true, advice);
  }
  throw new Error(advice);
}

export async function needSandbox({ url, token }: Backend): Promise<void> {
  const response = await fetch(`${url}/api/sandbox`, { headers: { authorization: `Bearer ${token}` } });
  if (!response.ok) throw new Error(`The backend did not test its sandbox: ${await response.text()}`);
  const { works, problem } = await response.json();
  need(works, `The sandbox does not work here. ${problem?.en}`);
}
