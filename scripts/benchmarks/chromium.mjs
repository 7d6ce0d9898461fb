// What the benchmarks in Chromium share. rig.py runs each with a sign-in link and its own arguments.

import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findProgram } from "../steps/commands.mjs";

/** @typedef {import("@playwright/test").Page} Page */

export const [link = "", ...given] = process.argv.slice(2);

/**
 * Prints the figures that `measure` takes from a blank page, or nothing without Chromium.
 * @param {(page: Page) => Promise<unknown>} measure
 */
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

/**
 * Has the app start on this conversation, with its panel closed.
 * @param {Page} page
 * @param {string | undefined} id
 */
export function startOn(page, id) {
  return page.addInitScript(
    (state) => {
      localStorage.setItem("deskhand.navigation", JSON.stringify({ state, version: 0 }));
      localStorage.removeItem("deskhand.panels");
    },
    { page: "conversation", id },
  );
}

/**
 * @param {number[]} samples
 * @param {number} share
 */
export function percentile(samples, share) {
  return samples.toSorted((a, b) => a - b)[Math.floor(samples.length * share)] ?? Number.NaN;
}

/** @param {number[]} samples */
export const median = (samples) => percentile(samples, 0.5);
