// Times opening files from the tree in Chromium, from a sign-in link. previews.py runs it.

import { given, link, report } from "./chromium.mjs";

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

await report(async (page) => {
  await page.goto(link);
  await page.getByRole("button", { name: "Go", exact: true }).click();
  await page.getByRole("button", { name: "Workspace panel" }).waitFor();
  const figures = [];
  for (const name of given) {
    await page.keyboard.press("ControlOrMeta+Shift+E");
    const row = page.getByRole("treeitem").getByText(name);
    await row.waitFor();
    await page.waitForTimeout(1500);
    figures.push(await row.evaluate(open));
  }
  return figures;
});
