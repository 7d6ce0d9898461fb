// Times opening a conversation's file tree in Chromium, from a sign-in link. workbench.py runs it.

import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findProgram } from "../steps/commands.mjs";

const TIMES = 5;

/** Runs in the page. Milliseconds from the click to painted rows. */
async function open(toggle) {
  const start = performance.now();
  toggle.click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector("[role=treeitem]")?.checkVisibility({ visibilityProperty: true }));
  await new Promise((resolve) => setTimeout(resolve)); // a frame's callbacks run before it is painted
  return performance.now() - start;
}

const executablePath = [chromium.executablePath()].find(existsSync) ?? findProgram("chromium");
if (executablePath) {
  const [link, id] = process.argv.slice(2);
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ locale: "en-US" });
  await page.addInitScript(
    (state) => {
      localStorage.setItem("deskhand.navigation", JSON.stringify({ state, version: 0 }));
      localStorage.removeItem("deskhand.panels");
    },
    { page: "conversation", id },
  );
  await page.goto(link);
  const toggle = page.getByRole("button", { name: "Workspace panel" });
  const samples = [];
  for (let time = 0; time < TIMES; time++) {
    await toggle.waitFor();
    await page.waitForTimeout(500);
    samples.push(await toggle.evaluate(open));
    // The app keeps what it has listed.
    await page.reload();
  }
  await browser.close();
  console.log(samples.sort((a, b) => a - b)[TIMES >> 1]);
}
