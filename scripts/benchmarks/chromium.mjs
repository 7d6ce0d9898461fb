// What the benchmarks in Chromium share. rig.py runs each with a sign-in link and its own arguments.

import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findProgram } from "../steps/commands.mjs";

export const [link, ...given] = process.argv.slice(2);

/** Prints the figures that `measure` takes from a blank page, or nothing without Chromium. */
export async function report(measure) {
  const executablePath = [chromium.executablePath()].find(existsSync) ?? findProgram("chromium");
  if (!executablePath) return;
  const browser = await chromium.launch({ executablePath });
  try {
    console.log(JSON.stringify(await measure(await browser.newPage({ locale: "en-US" }))));
  } finally {
    await browser.close();
  }
}

/** Has the app start on this conversation, with its panel closed. */
export function startOn(page, id) {
  return page.addInitScript(
    (state) => {
      localStorage.setItem("deskhand.navigation", JSON.stringify({ state, version: 0 }));
      localStorage.removeItem("deskhand.panels");
    },
    { page: "conversation", id },
  );
}

export function percentile(samples, share) {
  return samples.toSorted((a, b) => a - b)[Math.floor(samples.length * share)];
}

export const median = (samples) => percentile(samples, 0.5);
