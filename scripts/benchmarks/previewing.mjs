// Times opening files from the tree in Chromium, from a sign-in link. previews.py runs it.

import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findProgram } from "../steps/commands.mjs";

/**
 * Runs in the page. Milliseconds from the click to the painted rows.
 * @param {HTMLElement} row
 */
async function open(row) {
  const name = row.textContent;
  const start = performance.now();
  row.click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(`[role=region][aria-label="${name}"]`)?.textContent.includes("river"));
  await new Promise((resolve) => setTimeout(resolve)); // a frame's callbacks run before it is painted
  return performance.now() - start;
}

const executablePath = [chromium.executablePath()].find(existsSync) ?? findProgram("chromium");
if (executablePath) {
  const [link = "", ...names] = process.argv.slice(2);
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ locale: "en-US" });
  await page.goto(link);
  await page.getByRole("button", { name: "Go", exact: true }).click();
  await page.getByRole("button", { name: "Workspace panel" }).waitFor();
  const figures = [];
  for (const name of names) {
    await page.keyboard.press("ControlOrMeta+Shift+E");
    const row = page.getByRole("treeitem").getByText(name);
    await row.waitFor();
    await page.waitForTimeout(1500);
    figures.push(await row.evaluate(open));
  }
  await browser.close();
  console.log(JSON.stringify(figures));
}
