// Times opening and switching between the conversations "Long" and "Other". screen.py runs it.

import { gzipSync } from "node:zlib";
import { link, median, report } from "./chromium.mjs";

const TIMES = 5;

/**
 * Runs in the page. Milliseconds from the click until the answer with this heading is painted in view.
 * @param {HTMLElement} button
 * @param {string} heading
 */
async function open(button, heading) {
  const start = performance.now();
  button.click();
  /** @param {Element} each */
  const inView = (each) => {
    if (each.textContent !== heading || !each.checkVisibility({ visibilityProperty: true })) return false;
    const { top, bottom } = (each.closest("article") ?? each).getBoundingClientRect();
    return top < innerHeight && bottom > 0;
  };
  do {
    await new Promise(requestAnimationFrame);
    if (performance.now() - start > 30_000) throw new Error(`"${heading}" never came into view.`);
  } while (![...document.querySelectorAll("article h2")].some(inView));
  await new Promise((resolve) => setTimeout(resolve)); // a frame's callbacks run before it is painted
  return performance.now() - start;
}

await report(async (page) => {
  /** @type {import("@playwright/test").Response[]} */
  const scripts = [];
  page.on("response", (response) => /\.m?js$/.test(response.url()) && scripts.push(response));
  await page.goto(link);
  await page.getByRole("textbox", { name: "Message" }).waitFor();
  await page.waitForTimeout(1500);
  const sizes = await Promise.all(scripts.map(async (script) => gzipSync(await script.body()).length));
  const javascript = sizes.reduce((sum, size) => sum + size) / 1000;

  const list = page.getByRole("region", { name: "Conversations" });
  const transcript = page.locator("[role=region][aria-busy=false]");
  /** @param {string} title */
  async function show(title, heading = `${title} 2500`) {
    const painted = await list.getByRole("button", { name: title }).evaluate(open, heading);
    await transcript.waitFor();
    await page.waitForTimeout(300);
    return painted;
  }
  /** The app keeps what it has opened, until it is reloaded. */
  async function forget() {
    await page.getByRole("button", { name: "New conversation" }).first().click();
    await page.reload();
    await list.getByRole("button", { name: "Long" }).waitFor();
    await page.waitForTimeout(500);
  }
  /**
   * @param {() => Promise<unknown>} prepare
   * @param {string} [heading]
   */
  async function after(prepare, heading) {
    const samples = [];
    for (let time = 0; time < TIMES; time++) {
      await prepare();
      samples.push(await show("Long", heading));
    }
    return median(samples);
  }

  const first = await show("Long");
  const opened = await after(forget);
  const switched = await after(() => show("Other"));

  await transcript.hover();
  await page.mouse.wheel(0, -(await transcript.evaluate((box) => box.scrollHeight / 2)));
  await page.waitForTimeout(1000);
  const place = await transcript.evaluate(
    (box) =>
      [...box.querySelectorAll("article")]
        .find((each) => each.getBoundingClientRect().bottom > innerHeight / 3)
        ?.querySelector("h2")?.textContent,
  );
  const switchedAbove = await after(() => show("Other"), place);
  const openedAbove = await after(forget, place);
  return { javascript, first, opened, switched, switchedAbove, openedAbove };
});
