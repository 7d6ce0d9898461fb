import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { answer, button, call, send } from "./support/browser.ts";
import { test as base, expect } from "./support/packaged.ts";
import { openSettings } from "./support/settings.ts";

const OLD = "the old version";
/** It stands in for the next AppImage, and leaves a mark when it is started. */
const NEW = '#!/bin/sh\ntouch "$APPIMAGE.started"\n';

type Feed = {
  /** Null takes the feed down. */
  version: string | null;
  download: string;
  /** The file that the app believes it was started from. */
  image: string;
};

const test = base.extend<{ feed: Feed }>({
  feed: async ({ moved, scratch }, use) => {
    const feed: Feed = {
      version: "99.0.0",
      download: NEW,
      image: join(scratch.root, "我的 Deskhand.AppImage"),
    };
    const file = { url: "next.AppImage", sha512: createHash("sha512").update(NEW).digest("base64") };
    const server = createServer(({ url }, response) => {
      if (!feed.version) response.writeHead(503).end();
      else if (url?.includes(file.url)) response.end(feed.download);
      else response.end(JSON.stringify({ version: feed.version, files: [file] }));
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const settings = { provider: "generic", url, updaterCacheDirName: "deskhand-updater" };
    writeFileSync(join(dirname(moved), "resources", "app-update.yml"), JSON.stringify(settings));
    writeFileSync(feed.image, OLD);
    await use(feed);
    server.close();
  },
});

const conversation = (page: Page, title: string) =>
  page.getByRole("region", { name: "Conversations" }).getByRole("button", { name: title });

/** The check that follows each launch may come between a change of the feed and the click. */
async function checkUntil(page: Page, outcome: string): Promise<void> {
  const shown = page.getByText(outcome);
  const check = page.getByRole("button", { name: /^(Check for updates|Try again)$/ });
  await expect(async () => {
    if (await shown.isHidden()) await check.click({ timeout: 2000 });
    await expect(shown).toBeVisible({ timeout: 2000 });
  }).toPass();
}

test("a broken feed, an older version and a damaged download install nothing, nor does quitting", async ({
  moved,
  feed,
  launch,
}) => {
  feed.version = null;
  const { page, end } = await launch(moved, { APPIMAGE: feed.image });
  await openSettings(page, "Updates");
  await checkUntil(page, "The list of versions could not be read");

  feed.version = "0.0.1";
  await checkUntil(page, "This is the newest version");

  Object.assign(feed, { version: "99.0.0", download: NEW.replace("touch", "false") });
  await checkUntil(page, "The download failed verification");
  await page.evaluate(() => window.deskhand?.updates.install());
  // Its usual mode opens a second page, which Electron does not allow.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);

  feed.download = NEW;
  await checkUntil(page, "Version 99.0.0 is downloaded and verified.");
  await end();
  expect(readFileSync(feed.image, "utf8")).toBe(OLD);
});

test("an update waits for consent and for the active run, and unfinished runs continue after it", async ({
  moved,
  feed,
  launch,
  mockModel,
  serve,
}) => {
  const model = await mockModel([
    call("shell", { command: "echo approved-$((6*7))", unconfined: true }),
    { text: "Still working", hang: true },
    { text: "Cut short", hang: true },
    { text: "The interrupted run is finished." },
    { text: "The waiting run is finished." },
  ]);
  const env = { ...model.env, APPIMAGE: feed.image };
  const steps = async () => (await model.requests()).filter((request) => request.tools).length;
  const { page, exited } = await launch(moved, env);
  await send(page, "Waits for me");
  await expect(button(page, "Allow once")).toBeVisible();
  await page.getByRole("button", { name: "New conversation" }).first().click();
  await send(page, "Keeps going");
  await expect.poll(steps).toBe(2);

  await page.evaluate(() => window.deskhand?.updates.check());
  await button(page, "Update ready").click();
  await button(page, "Restart and update").click();
  await button(page, "Not now").click();
  await button(page, "Restart and update").click();
  await expect(page.getByText("as soon as no task is running")).toBeVisible();
  await conversation(page, "Keeps going").click();
  await expect(button(page, "Updating after this work")).toBeVisible();
  expect(readFileSync(feed.image, "utf8")).toBe(OLD);

  // The app may be gone before the click is acknowledged.
  await Promise.allSettled([button(page, "Stop").click(), exited]);
  expect(readFileSync(feed.image, "utf8")).toBe(NEW);
  await expect.poll(() => existsSync(`${feed.image}.started`)).toBe(true);

  // What becomes of a run that starts in the instant before the backend is stopped.
  const backend = await serve({ env: model.env });
  await fetch(`${backend.url}/api/runs`, {
    method: "POST",
    headers: { authorization: `Bearer ${backend.token}`, "content-type": "application/json" },
    body: JSON.stringify({ prompt: "Interrupted" }),
  });
  await expect.poll(steps).toBe(3);
  await backend.stop();

  feed.version = "0.0.1";
  const { page: updated } = await launch(moved, env);
  await conversation(updated, "Interrupted").click();
  await expect(answer(updated)).toContainText("The interrupted run is finished.");
  await conversation(updated, "Waits for me").click();
  await button(updated, "Allow once").click();
  await expect(answer(updated)).toContainText("The waiting run is finished.");
  expect(JSON.stringify(await model.requests())).toContain("approved-42");
});
