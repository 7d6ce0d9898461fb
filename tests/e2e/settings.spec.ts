import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { answer, button, expect, expectAccessible, message, send, test } from "./support/browser.ts";
import { test as desktop } from "./support/desktop.ts";
import { openSettings } from "./support/settings.ts";

test("forms and the file follow each other, and a broken edit is named and kept", async ({
  page,
  open,
  scratch,
}) => {
  const file = join(scratch.home, "config.toml");
  writeFileSync(file, "# mine\n");
  await open([]);
  await openSettings(page, "General");
  await page.getByRole("radio", { name: /^Ask/ }).check();
  await page.getByLabel("Step limit").fill("40");
  await page.getByLabel("Give conversations a title").uncheck();
  await expect
    .poll(() => readFileSync(file, "utf8"))
    .toBe('# mine\nmode = "ask"\nmax_steps = 40\ntitles = false\n');
  await expectAccessible(page);

  writeFileSync(file, "max_steps = 7\n");
  await expect(page.getByLabel("Step limit")).toHaveValue("7");
  await expect(page.getByRole("radio", { name: /^Execute/ })).toBeChecked();
  await button(page, "Safety").click();
  await expect(page.getByRole("radio", { name: "Container" })).not.toBeChecked();
  const good = 'sandbox.kind = "container"\nundo.keep_days = 3\n';
  writeFileSync(file, good);
  await expect(page.getByRole("radio", { name: "Container" })).toBeChecked();
  await expect(page.locator("[name=days]")).toHaveValue("3");

  writeFileSync(file, `${good}mode = fast\n`);
  await expect(page.getByRole("alert").first()).toContainText("line 3");
  await button(page, "General").click();
  await page.getByLabel("Discard images").click();
  await expect(page.getByText(/^Nothing was saved/)).toBeVisible();
  await expectAccessible(page);
  await button(page, "Undo the edit").click();
  await button(page, "Restore").click();
  await expect.poll(() => readFileSync(file, "utf8")).toBe(good);
  await expect(page.getByText("Undo the edit")).toHaveCount(0);
  expect(readFileSync(`${file}.broken`, "utf8")).toContain("mode = fast");
});

test("an export comes back through a preview, and a version undoes that", async ({ page, open, scratch }) => {
  const file = join(scratch.home, "config.toml");
  writeFileSync(file, 'mode = "auto"\n[providers.mine]\nbase_url = "https://me:hush@llm.test/v1"\n');
  await open([]);
  await openSettings(page, "Export and import");
  await page.getByLabel("Include API keys").check();
  await page.getByLabel("Passphrase").fill("correct horse");
  const download = page.waitForEvent("download");
  await button(page, "Export the settings").click();
  const exported = await (await download).path();
  expect(readFileSync(exported, "utf8")).not.toContain("hush");

  writeFileSync(file, 'mode = "ask"\n');
  await expect(page.getByText(/^Differs in mode/)).toBeVisible();
  await page.locator("input[type=file]").setInputFiles(exported);
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/Runs will ask you less.*sent to a different address/);
  await expectAccessible(page);
  await dialog.getByLabel("Passphrase").fill("wrong");
  await button(page, "Unlock").click();
  await expect(dialog.getByRole("alert")).toContainText("does not open");
  await dialog.getByLabel("Passphrase").fill("correct horse");
  await button(page, "Unlock").click();
  await button(page, "Import").click();
  await expect(page.getByText("Imported.")).toBeVisible();
  expect(readFileSync(file, "utf8")).toContain("me:hush@");

  await expect(button(page, "Restore…")).toHaveCount(2);
  await button(page, "Restore…").first().click();
  await button(page, "Restore").click();
  await expect.poll(() => readFileSync(file, "utf8")).toBe('mode = "ask"\n');
});

test("the status page shows a run, and its log as it is written", async ({ page, open }) => {
  const { backend } = await open([{ text: "Hi." }, { status: 401 }, { text: "…", hang: true }]);
  await send(page, "First");
  await expect(answer(page)).toContainText("Hi.");
  await openSettings(page, "Status");
  const log = page.getByRole("region", { name: "Log", exact: true });
  await expect(log).toContainText("Run ended: done");
  await expect(page.getByText(/parts work/)).toBeVisible();
  const start = (prompt: string) =>
    page.request.post(`${backend.url}/api/runs`, {
      data: { prompt },
      headers: { Authorization: `Bearer ${backend.token}` },
    });
  const { conversation } = await (await start("Second")).json();
  await expect(log).toContainText("Run failed");
  await start("Third");
  await expect(page.getByRole("region", { name: "Overview" })).toContainText("Third Running");
  await expectAccessible(page);
  await log.getByLabel("Conversation").selectOption(conversation);
  await expect(log.getByRole("listitem")).toHaveCount(2);
  await log.getByLabel("Level").selectOption("error");
  await expect(log.getByRole("listitem")).toHaveCount(1);
});

test("zoom, theme and the key that sends are remembered", async ({ page, open }) => {
  await open([{ text: "Hi." }]);
  await openSettings(page, "Appearance");
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.getByRole("radio", { name: "Shift+Enter" }).check();
  for (const key of ["=", "=", "=", "-"]) await page.keyboard.press(`ControlOrMeta+${key}`);
  await page.reload();
  await expect(page.getByRole("radio", { name: "125%" })).toBeChecked();
  await expect(page.locator("body")).toHaveCSS("font-size", "17.5px");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expectAccessible(page);
  await page.keyboard.press("ControlOrMeta+0");
  await expect(page.locator("body")).toHaveCSS("font-size", "14px");

  await button(page, "New conversation").first().click();
  await message(page).fill("Hello");
  await message(page).press("Enter");
  await expect(message(page)).toHaveValue("Hello\n");
  await message(page).press("Shift+Enter");
  await expect(answer(page)).toContainText("Hi.");
});

desktop("the desktop window keeps its zoom and theme, and saves an export", async ({ openApp, scratch }) => {
  const first = await openApp();
  await openSettings(first.page, "Appearance");
  await first.page.getByRole("radio", { name: "Dark" }).check();
  await first.page.keyboard.press("ControlOrMeta+=");
  await expect(first.page.getByRole("radio", { name: "110%" })).toBeChecked();
  await first.app.close();

  const { app, page } = await openApp();
  const look = () =>
    app.evaluate(({ BrowserWindow, nativeTheme }) => [
      nativeTheme.themeSource,
      BrowserWindow.getAllWindows()[0]?.webContents.getZoomFactor().toFixed(1),
    ]);
  await expect.poll(look).toEqual(["dark", "1.1"]);

  const saved = join(scratch.workspace, "settings.toml");
  writeFileSync(saved, "");
  writeFileSync(join(scratch.home, "config.toml"), "titles = false\n");
  await app.evaluate(({ session }, path) => {
    session.defaultSession.once("will-download", (_event, item) => item.setSavePath(path));
  }, saved);
  await button(page, "Export and import").click();
  await button(page, "Export the settings").click();
  await expect.poll(() => readFileSync(saved, "utf8")).toBe("titles = false\n");
});
