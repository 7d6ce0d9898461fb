// Times opening the oldest conversation in Chromium, from a sign-in link. conversations.py runs it.

import { link, median, report } from "./chromium.mjs";

const TIMES = 7;

/**
 * Runs in the page. Milliseconds to the painted answer and to the whole story, and the longest frame between.
 * @param {HTMLElement} button
 */
async function open(button) {
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  button.click();
  const inView = () => {
    const answer = [...document.querySelectorAll("article")].at(-1);
    return (
      answer?.checkVisibility({ visibilityProperty: true }) &&
      answer.getBoundingClientRect().top < innerHeight
    );
  };
  do await frame();
  while (!inView());
  await new Promise((resolve) => setTimeout(resolve)); // a frame's callbacks run before it is painted
  const painted = performance.now();
  let [last, longest] = [painted, 0];
  do {
    await frame();
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  } while (document.querySelector("[aria-busy=true]"));
  return [painted - start, last - start, longest];
}

await report(async (page) => {
  await page.goto(link);
  /** @type {number[][]} */
  const samples = [];
  for (let time = 0; time < TIMES; time++) {
    // A reload, because the app keeps what it has opened.
    await page.getByRole("button", { name: "New conversation" }).first().click();
    await page.reload();
    const list = page.getByRole("region", { name: "Conversations" });
    const oldest = list.getByRole("button", { name: "Go", exact: true }).last();
    await oldest.waitFor();
    await page.waitForTimeout(500);
    samples.push(await oldest.evaluate(open));
  }
  return [0, 1, 2].map((column) => median(samples.map((sample) => sample[column] ?? Number.NaN)));
});
