// Times opening the oldest conversation in Chromium, from a sign-in link. conversations.py runs it.

import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findProgram } from "../steps/commands.mjs";

const TIMES = 7;

/** Runs in the page. Milliseconds to the painted answer and to the whole story, and the longest frame between. */
async function open(link) {
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  link.click();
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

const executablePath = [chromium.executablePath()].find(existsSync) ?? findProgram("chromium");
if (executablePath) {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ locale: "en-US" });
  await page.goto(process.argv[2]);
  const samples = [];
  for (let time = 0; time < TIMES; time++) {
    // A reload, because the app keeps what it has opened.
    await page.getByRole("button", { name: "New conversation" }).click();
    await page.reload();
    const link = page.getByRole("region", { name: "Conversations" }).getByRole("button").last();
    await link.waitFor();
    await page.waitForTimeout(500);
    samples.push(await link.evaluate(open));
  }
  await browser.close();
  const median = (column) => samples.map((sample) => sample[column]).sort((a, b) => a - b)[TIMES >> 1];
  console.log(JSON.stringify([0, 1, 2].map(median)));
}
