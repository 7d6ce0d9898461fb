// Times opening a conversation's file tree in Chromium, from a sign-in link. workbench.py runs it.

import { given, link, median, report, startOn } from "./chromium.mjs";

const TIMES = 5;

/**
 * Runs in the page. Milliseconds from the click to painted rows.
 * @param {HTMLElement} toggle
 */
async function open(toggle) {
  const start = performance.now();
  toggle.click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector("[role=treeitem]")?.checkVisibility({ visibilityProperty: true }));
  await new Promise((resolve) => setTimeout(resolve)); // a frame's callbacks run before it is painted
  return performance.now() - start;
}

await report(async (page) => {
  await startOn(page, given[0]);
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
  return median(samples);
});
