// Types into the first of the given conversations while all of them stream an answer. screen.py runs it.

import { given, link, percentile, report, startOn } from "./chromium.mjs";

const SENTENCE = "and then compare the totals with last year ";
const KEY_GAP_MS = 70;

/** Runs in the page. The browser reports only tasks of 50 ms or more, so frames are timed as well. */
function watch() {
  const seen = { keys: /** @type {number[]} */ ([]), task: 0, gap: 0 };
  addEventListener("keydown", ({ timeStamp }) =>
    requestAnimationFrame(() => {
      // A frame's callbacks run before it is painted.
      const painted = () => seen.keys.push(performance.now() - timeStamp);
      Reflect.get(globalThis, "scheduler").postTask(painted, { priority: "user-blocking" });
    }),
  );
  new PerformanceObserver((tasks) => {
    seen.task = Math.max(seen.task, ...tasks.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
  let last = performance.now();
  requestAnimationFrame(function frame() {
    seen.gap = Math.max(seen.gap, performance.now() - last);
    last = performance.now();
    requestAnimationFrame(frame);
  });
  return seen;
}

await report(async (page) => {
  await startOn(page, given[0]);
  await page.addInitScript(
    (open) => localStorage.setItem("deskhand.tabs", JSON.stringify({ state: { open }, version: 0 })),
    given,
  );
  await page.goto(link);
  await page.getByRole("article").waitFor();
  await page.getByRole("textbox", { name: "Message" }).click();
  await page.waitForTimeout(1000);
  const seen = await page.evaluateHandle(watch);
  await page.evaluate(async (ids) => {
    for (const conversation of ids) {
      const body = JSON.stringify({ prompt: "Go on", conversation });
      const headers = { "Content-Type": "application/json" };
      const response = await fetch("/api/runs", { method: "POST", headers, body });
      if (!response.ok) throw new Error(await response.text());
    }
  }, given);
  const finished = () => [...document.querySelectorAll("article")].at(-1)?.textContent.includes("The end.");
  const deadline = Date.now() + 60_000;
  do {
    if (Date.now() > deadline) throw new Error("The answer never finished.");
    await page.keyboard.type(SENTENCE, { delay: KEY_GAP_MS });
  } while (!(await page.evaluate(finished)));
  await page.keyboard.type(SENTENCE.slice(0, 15), { delay: KEY_GAP_MS });
  const { keys, task, gap } = await seen.jsonValue();
  return { key: percentile(keys, 0.95), task, gap };
});
