import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  answer,
  button,
  call,
  chooseFolder,
  expect,
  expectAccessible,
  lastRequest,
  message,
  send,
  test,
  transcript,
} from "./support/browser.ts";
import { test as desktop, send as sendOnDesktop } from "./support/desktop.ts";

const confirm = (page: Page, name: string) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true }).click();

async function choose(page: Page, name: string) {
  await button(page, "Conversation actions").click();
  await page.getByRole("menuitem", { name: new RegExp(`^${name}`) }).click();
}

async function ask(page: Page, text: string, reply: string) {
  await send(page, text);
  await expect(answer(page)).toContainText(reply);
}

test("a message is retried, edited in place and deleted", async ({ page, open }) => {
  const { model } = await open([{ text: "Alpha" }, { text: "Beta" }, { text: "Gamma" }, { text: "Delta" }]);
  await ask(page, "Tpyo", "Alpha");
  await answer(page).getByRole("button", { name: "Retry" }).click();
  await expect(answer(page)).toContainText("Beta");
  await expect(transcript(page)).not.toContainText("Alpha");

  await button(page, "Edit").click();
  const editor = page.getByRole("textbox", { name: "Edit your message" });
  await editor.fill(" ");
  await editor.press("Enter");
  await expect(page.getByRole("alert")).toContainText("The message is empty");
  await expectAccessible(page);
  await editor.fill("Typo");
  await editor.press("Enter");
  await expect(answer(page)).toContainText("Gamma");
  expect(await lastRequest(model)).not.toMatch(/Tpyo|Beta/);

  await answer(page).getByRole("button", { name: "Delete message" }).click();
  await confirm(page, "Delete");
  await expect(transcript(page)).not.toContainText("Gamma");
  await ask(page, "Go on", "Delta");
  await page.reload();
  await expect(transcript(page)).toContainText("Typo");
  await expect(transcript(page)).not.toContainText(/Tpyo|Alpha|Beta|Gamma/);
});

test("a rewind lists the files, undoes them if asked, and gives the message back", async ({
  page,
  open,
  scratch,
}) => {
  const [plan, notes] = ["plan.md", "notes.md"].map((name) => join(scratch.workspace, name));
  await open([
    { text: "Hello." },
    call("write_file", { path: "plan.md", content: "plan\n" }),
    call("write_file", { path: "notes.md", content: "notes\n" }),
    { text: "Written." },
  ]);
  await chooseFolder(page, scratch.workspace);
  await ask(page, "Hi", "Hello.");
  await page.locator("input[type=file]").setInputFiles({
    name: "brief.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("brief"),
  });
  await ask(page, "Write a plan", "Written.");
  await expect(button(page, "Rewind to here")).toHaveCount(2);
  writeFileSync(notes, "mine\n");

  await button(page, "Rewind to here").last().click();
  await page.getByRole("checkbox", { name: "Also undo the 2 file changes" }).check();
  await expect(page.getByRole("dialog")).toContainText(/notes\.md Changed since.*plan\.md\s*Remove/);
  await expectAccessible(page);
  await confirm(page, "Rewind");
  await expect(page.getByRole("dialog")).toContainText("1 file had changed since");
  await confirm(page, "OK");
  expect([existsSync(plan), readFileSync(notes, "utf8")]).toEqual([false, "mine\n"]);
  await expect(message(page)).toHaveValue("Write a plan");
  await expect(page.getByText("brief.txt")).toBeVisible();
  await expect(answer(page)).toContainText("Hello.");
});

test("a conversation is forked, exported, compacted and cleared", async ({ page, open }) => {
  await open([{ text: "Alpha" }, { text: "Beta" }, { text: "Gamma" }]);
  await ask(page, "One", "Alpha");
  await ask(page, "Two", "Beta");
  await page.getByRole("article").first().getByRole("button", { name: "Fork from here" }).click();
  await expect(page.getByRole("heading", { name: /\(2\)$/ })).toBeVisible();
  await expect(answer(page)).toContainText("Alpha");
  await send(page, "/retry");
  await expect(answer(page)).toContainText("Gamma");

  const saving = page.waitForEvent("download");
  await choose(page, "Export as Markdown");
  expect(readFileSync(await (await saving).path(), "utf8")).toMatch(/> One\n\n## Deskhand\n\nGamma\n$/);
  await choose(page, "Compact");
  await expect(transcript(page)).toContainText(/compact/i);
  await choose(page, "Clear");
  await confirm(page, "Clear");
  await expect(page.getByRole("article")).toHaveCount(0);
});

desktop("the desktop app saves an export", async ({ scratch, mockModel, openApp }) => {
  const { app, page } = await openApp((await mockModel([{ text: "Alpha" }])).env);
  const saved = join(scratch.root, "export.json");
  await app.evaluate(({ session }, path) => {
    session.defaultSession.once("will-download", (_event, item) => item.setSavePath(path));
  }, saved);
  await sendOnDesktop(page, "One");
  await expect(answer(page)).toContainText("Alpha");
  await choose(page, "Export as JSON");
  await expect.poll(() => existsSync(saved) && readFileSync(saved, "utf8")).toContain('"text":"Alpha"');
});
