// Times launches of the packaged app and of an empty Electron window, in turn. packaged.py runs it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { installedElectron, SANDBOX_FLAGS } from "../steps/electron-runtime.mjs";
import { median } from "./chromium.mjs";

const TIMES = 7;
const SETTLE_MS = 2000;
const FLAGS = [...SANDBOX_FLAGS, "--disable-gpu", "--remote-debugging-port=0"];
const EMPTY = `
const { app, BrowserWindow } = require("electron");
app.setPath("userData", __dirname + "/empty");
app.whenReady().then(() => new BrowserWindow({ width: 1200, height: 800 }).loadURL("data:text/html,Empty"));
`;

/** Runs in the page. */
function painted() {
  return new Promise((resolve) => {
    new PerformanceObserver((paints) => {
      const [paint] = paints.getEntriesByName("first-contentful-paint");
      if (paint) resolve(performance.timeOrigin + paint.startTime);
    }).observe({ type: "paint", buffered: true });
  });
}

/** Runs in the page. Starts a task as soon as there is a composer to type it in. */
async function accepted() {
  while (!document.querySelector("main textarea")) await new Promise((resolve) => setTimeout(resolve, 5));
  const headers = { "content-type": "application/json" };
  const response = await fetch("/api/runs", { method: "POST", headers, body: '{"prompt": "Go"}' });
  if (!response.ok) throw new Error(await response.text());
  return Date.now();
}

/**
 * Milliseconds from the launch to the moment that the page reports.
 * @param {string} program
 * @param {string[]} args
 * @param {() => Promise<number>} moment
 */
async function launch(program, args, moment) {
  const start = Date.now();
  const child = spawn(program, [...FLAGS, ...args], { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  try {
    for await (const line of createInterface(child.stderr)) {
      const address = /DevTools listening on (\S+)/.exec(line)?.[1];
      if (!address) continue;
      // A paint is on record, so attaching, which slows the page, can wait.
      if (moment === painted) await sleep(SETTLE_MS);
      const [context] = (await chromium.connectOverCDP(address)).contexts();
      const page = context?.pages()[0] ?? (await context?.waitForEvent("page"));
      await page?.waitForURL(/^(app|data):/, { waitUntil: "commit" });
      return Number(await page?.evaluate(moment)) - start;
    }
    throw new Error(`${program} ended before it opened a window.`);
  } finally {
    child.kill();
    await exited;
  }
}

const [app = "", folder = ""] = process.argv.slice(2);
const electron = installedElectron();
const empty = join(folder, "empty.cjs");
writeFileSync(empty, EMPTY);
/** @type {number[][]} */
const rounds = [];
for (let round = 0; electron && round <= TIMES; round++) {
  rounds.push([
    await launch(electron, [empty], painted),
    await launch(app, [], painted),
    await launch(app, [], accepted),
  ]);
}
// The first round fills the caches.
const figures = [0, 1, 2].map((column) => median(rounds.slice(1).map((round) => Number(round[column]))));
if (electron) console.log(JSON.stringify(figures));
