import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { answer, button, expect, expectAccessible, send, test } from "./support/browser.ts";
import { test as desktop } from "./support/desktop.ts";
import { openSettings } from "./support/settings.ts";

const RESTART = { timeout: 30_000 };

async function restoreFrom(page: Page, file: string) {
  await page.locator("main input[type=file]").setInputFiles(file);
  await page.getByRole("dialog").getByRole("button", { name: "Restore", exact: true }).click();
  await expect(page.getByText("Restored. Conversations: 1.")).toBeVisible(RESTART);
}

test("a downloaded backup is restored, and every open page shows its data", async ({
  page,
  open,
  scratch,
}) => {
  await open([{ text: "One." }, { text: "Two." }]);
  await send(page, "Before");
  await expect(answer(page)).toContainText("One.");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await openSettings(page, "Your data");
  await button(page, "Back up now").click();
  const saving = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  const file = join(scratch.workspace, "备份.zip");
  await (await saving).saveAs(file);

  await send(other, "After");
  await expect(answer(other)).toContainText("Two.");
  await page.locator("main input[type=file]").setInputFiles({
    name: "notes.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("notes"),
  });
  await expect(page.getByText("notes.txt is damaged or is not a Deskhand backup")).toBeVisible();
  const reloaded = other.waitForEvent("load");
  await restoreFrom(page, file);
  await expect(page.getByText("Replaced by a restore")).toBeVisible();
  await reloaded;
  await other
    .getByRole("button", { name: /^Before/ })
    .first()
    .click();
  await expect(answer(other)).toContainText("One.");
  await expectAccessible(page);
});

desktop("the desktop app saves a backup and restores it", async ({ openApp, mockModel, scratch }) => {
  const { app, page } = await openApp((await mockModel([{ text: "One." }])).env);
  await send(page, "Before");
  await expect(answer(page)).toContainText("One.");
  const file = join(scratch.workspace, "backup.zip");
  await openSettings(page, "Your data");
  await button(page, "Back up now").click();
  await app.evaluate(({ session }, path) => {
    const done = new Promise((resolve) =>
      session.defaultSession.once("will-download", (_event, item) => {
        item.setSavePath(path);
        item.once("done", (_done, state) => resolve(state));
      }),
    );
    Object.assign(globalThis, { done });
  }, file);
  await page.getByRole("link", { name: "Download" }).click();
  expect(await app.evaluate(() => Reflect.get(globalThis, "done"))).toBe("completed");

  const later = join(scratch.home, "AGENTS.md");
  writeFileSync(later, "Written after the backup.");
  await restoreFrom(page, file);
  expect(existsSync(later)).toBe(false);
});
