import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { venvProgram } from "../../scripts/steps/paths.mjs";
import {
  answer,
  button,
  call,
  expect,
  expectAccessible,
  lastRequest,
  message,
  send,
  test,
} from "./support/browser.ts";
import { test as desktop } from "./support/desktop.ts";

const tabs = (page: Page) => page.getByRole("tablist", { name: "Open conversations" }).getByRole("tab");
const tab = (page: Page, text: string) => tabs(page).filter({ hasText: text });
const list = (page: Page) => page.getByRole("region", { name: "Conversations" });
const row = (page: Page, name: string) => list(page).getByRole("button", { name, exact: true });

async function choose(page: Page, name: string, item: string) {
  await row(page, name).click({ button: "right" });
  await page.getByRole("menuitem", { name: item }).click();
}

async function begin(page: Page, text: string) {
  await button(page, "New conversation").click();
  await send(page, text);
  await expect(tab(page, text)).toHaveAttribute("aria-selected", "true");
}

test("tabs keep their own drafts and marks, in their order, through a restart", async ({ page, open }) => {
  await open([call("ask_user", { question: "Which?" }), { text: "Slow", delay: 2 }, { text: "Quick" }]);
  await begin(page, "Asks");
  await expect(tab(page, "Asks").getByRole("img", { name: /Waiting/ })).toBeVisible();
  await message(page).fill("Half a thought");
  await begin(page, "Works");
  await expect(tab(page, "Works").getByRole("img")).toBeVisible();
  await tab(page, "Asks").click();
  await expect(tab(page, "Works").getByRole("img", { name: "Finished, not seen yet" })).toBeVisible();
  await begin(page, "Third");
  await expectAccessible(page);

  await tab(page, "Third").dragTo(tab(page, "Asks"));
  await page.reload();
  await expect(tabs(page)).toHaveText(["Third", "Asks", "Works"]);
  await expect(tab(page, "Works").getByRole("img")).toBeVisible();
  await page.keyboard.press("Alt+PageDown");
  await expect(message(page)).toHaveValue("Half a thought");
  await tab(page, "Asks").press("Shift+ArrowLeft");
  await expect(tab(page, "Asks")).toBeFocused();
  await page.keyboard.press("End");
  await expect(tabs(page)).toHaveText(["Asks", "Third", "Works"]);
  await expect(answer(page)).toContainText("Slow");
  await expect(tab(page, "Works")).toBeFocused();
  await expect(tab(page, "Works").getByRole("img")).toBeHidden();

  await page.setViewportSize({ width: 400, height: 700 });
  await button(page, "List open conversations").click();
  await page.getByRole("menuitemradio", { name: "Third" }).click();
  await expect(tab(page, "Third")).toBeInViewport({ ratio: 0.9 });
});

test("closing a tab leaves its run going, and it can be reopened", async ({ page, open }) => {
  await open([{ text: "Late", delay: 1 }]);
  await begin(page, "Works");
  await page.keyboard.press("Alt+w");
  await expect(tabs(page)).toHaveCount(0);
  await expect(row(page, "Works")).toBeVisible();
  await page.keyboard.press("Alt+Shift+W");
  await expect(answer(page)).toContainText("Late");
  await tab(page, "Works").click({ button: "middle" });
  await expect(tabs(page)).toHaveCount(0);
});

test("a conversation is renamed, pinned, archived and deleted, in every window", async ({
  page,
  open,
  context,
}) => {
  await open([{ text: "Hi" }]);
  const title = "<img src=x onerror=alert(1)> $t(tabs.all)";
  await begin(page, "First");
  await expect(answer(page)).toContainText("Hi");
  await choose(page, "First", "Rename");
  await expect(page.getByRole("textbox", { name: "Title" })).toBeFocused();
  await page.keyboard.type(`${title}\n`);
  await expect(tabs(page)).toHaveText([title]);
  await choose(page, title, "Pin");
  await expect(list(page).getByRole("heading")).toHaveText(["Pinned", "Projects", "Conversations"]);

  await choose(page, title, "Archive");
  await expect(row(page, title)).toBeHidden();
  await page.getByRole("status").filter({ hasText: title }).getByRole("button", { name: "Undo" }).click();
  await expect(answer(page)).toContainText("Hi");
  await choose(page, title, "Archive");
  await button(page, "Archived conversations").click();
  await expectAccessible(page);
  await button(page, "Restore").click();
  await expect(page.getByText("Nothing is archived")).toBeVisible();

  await row(page, title).click();
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(tabs(other)).toHaveText([title]);
  await choose(page, title, "Delete");
  await button(page, "Delete for good").click();
  for (const each of [page, other]) {
    await expect(row(each, title)).toBeHidden();
    await expect(each.getByRole("heading", { name: "What shall we work on?" })).toBeVisible();
  }
});

test("a project gives its instructions and mode, and follows a folder that moved", async ({
  page,
  open,
  scratch,
}) => {
  const { model } = await open([{ text: "One" }, { text: "Two" }]);
  const [folder, moved] = [join(scratch.root, "Site"), join(scratch.root, "Moved")];
  mkdirSync(folder);
  await button(page, "New project").click();
  await button(page, "Browse…").click();
  await page.getByRole("textbox", { name: "Folder path" }).fill(folder);
  await page.getByRole("textbox", { name: "Folder path" }).press("Enter");
  await button(page, "Use this folder").click();
  await page.getByRole("textbox", { name: "Instructions" }).fill("Always rhyme");
  await page.getByRole("combobox", { name: "Mode", exact: true }).selectOption("plan");
  await expectAccessible(page);
  await button(page, "Add project").click();
  await expect(button(page, "Mode: Plan")).toBeVisible();
  await send(page, "Inside");
  await expect(answer(page)).toContainText("One");
  expect(await lastRequest(model)).toMatch(/Mode: plan.*Always rhyme/);
  await row(page, "Site").click();
  await expect(row(page, "Inside")).toBeHidden();

  renameSync(folder, moved);
  await page.reload();
  await button(page, "Its folder is gone").click();
  await page.getByRole("textbox", { name: "Folder" }).fill(moved);
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await send(page, "Again");
  await expect(answer(page)).toContainText("Two");
  await choose(page, "Site", "Remove project");
  await button(page, "Remove").click();
  await expect(row(page, "Inside")).toBeVisible();
  expect(existsSync(moved)).toBe(true);
});

test("the user folder is moved from Settings", async ({ page, open, scratch }) => {
  await open([call("write_file", { path: "a.txt", content: "A" }), { text: "Written" }]);
  await begin(page, "Write");
  await expect(answer(page)).toContainText("Written");
  await button(page, "Settings").click();
  const target = join(scratch.root, "Elsewhere");
  await page.getByRole("textbox", { name: "Location" }).fill(target);
  await button(page, "Move here").click();
  await expect(page.getByText("Moved.")).toBeVisible();
  expect(readdirSync(target).map((name) => readdirSync(join(target, name)))).toEqual([["a.txt"]]);
});

test("the sidebar draws only what is in view of 10,000 conversations", async ({ page, open, scratch }) => {
  await open([]);
  await expect(message(page)).toBeVisible();
  const fill = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
    INSERT INTO conversations (id, owner, title, workspace, status, created_at, updated_at, epoch)
    SELECT i, 'owner', 'Number ' || i, '/', 'done', i, i, 0 FROM n`;
  const program = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync(venvProgram("python"), ["-c", program, join(scratch.home, "deskhand.db"), fill]);
  await page.reload();
  await expect(row(page, "Number 10000")).toBeVisible();
  await list(page).evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await choose(page, "Number 2", "Pin");
  await expect(row(page, "Number 2")).toBeHidden();
  await list(page).evaluate((element) => element.scrollTo(0, 0));
  await expect(row(page, "Number 2")).toBeVisible();
  expect(await list(page).getByRole("button").count()).toBeLessThan(200);
});

desktop("the desktop app brings back its tabs", async ({ mockModel, openApp }) => {
  const { env } = await mockModel([{ text: "Alpha" }, { text: "Beta" }]);
  const { app, page } = await openApp(env);
  await begin(page, "One");
  await expect(answer(page)).toContainText("Alpha");
  await begin(page, "Two");
  await choose(page, "One", "Pin");
  await expect(list(page).getByRole("heading", { name: "Pinned" })).toBeVisible();
  await app.close();
  await expect(tabs((await openApp(env)).page)).toHaveText(["One", "Two"]);
});
