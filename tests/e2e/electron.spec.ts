import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, send, test } from "./support/desktop.ts";
import { finishOnboarding } from "./support/settings.ts";

const TASK = "Fix the typo in notes.txt and back it up";
const ANSWER = "The typo is fixed, and there is a backup.";

async function expectWholeConversation(page: Page): Promise<void> {
  const main = page.getByRole("main");
  await expect(main.getByRole("article")).toContainText(ANSWER);
  await expect(main.getByText(TASK).last()).toBeVisible();
  await main.getByRole("button", { name: /Worked .* 3 steps/ }).click();
  await expect(main.getByRole("button", { name: /^Read notes\.txt/ })).toBeVisible();
  await main.getByRole("button", { name: /^Edited notes\.txt \+1/ }).click();
  await expect(main.getByText("Hello, world").first()).toBeVisible();
  await main.getByRole("button", { name: /^Ran cp notes\.txt/ }).click();
  await expect(main.getByText("saved-42")).toBeVisible();
}

test("a task reads, edits, asks and runs a command, and is whole after a restart", async ({
  scratch,
  mockModel,
  openApp,
}) => {
  const notes = join(scratch.workspace, "notes.txt");
  const backup = join(scratch.workspace, "backup.txt");
  writeFileSync(notes, "Helo, world\n");
  const model = await mockModel([
    { thinking: "I should look first.", calls: [{ name: "read_file", arguments: { path: "notes.txt" } }] },
    { calls: [{ name: "edit_file", arguments: { path: "notes.txt", old: "Helo", new: "Hello" } }] },
    {
      calls: [
        {
          name: "shell",
          arguments: { command: "cp notes.txt backup.txt; echo saved-$((6*7))", unconfined: true },
        },
      ],
    },
    { text: ANSWER, pace: 0.01 },
    { text: "Nothing else needs fixing." },
  ]);
  const { app, page } = await openApp();

  await page.getByRole("button", { name: "Get started" }).click();
  await page.getByLabel("Address", { exact: true }).fill(model.url);
  await page.getByLabel("API key").fill("sk-entered-in-the-app");
  await page.getByLabel("Model", { exact: true }).fill("mock");
  await page.getByRole("button", { name: "Save and continue" }).click();
  await finishOnboarding(page);

  // The system's dialog is the one thing that Playwright cannot click.
  await app.evaluate(({ dialog }, folder) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [folder] });
  }, scratch.workspace);
  await page.getByRole("button", { name: /^Folder:/ }).click();
  await page.getByRole("menuitem", { name: "Choose a folder" }).click();
  await expect(page.getByRole("button", { name: "Folder: workspace" })).toBeVisible();
  await send(page, TASK);

  const approval = page.getByRole("region", { name: "Approval needed" });
  await expect(approval).toContainText("cp notes.txt backup.txt");
  expect(readFileSync(notes, "utf8")).toBe("Hello, world\n");
  expect(existsSync(backup)).toBe(false);
  await approval.getByRole("button", { name: "Allow once" }).click();

  await expect(page.getByRole("article")).toContainText(ANSWER);
  expect(readFileSync(backup, "utf8")).toBe("Hello, world\n");
  await expectWholeConversation(page);
  await app.close();

  const { page: reopened } = await openApp();
  await reopened.getByRole("region", { name: "Conversations" }).getByRole("button", { name: TASK }).click();
  await expectWholeConversation(reopened);

  await send(reopened, "Anything else?");
  await expect(reopened.getByText("Nothing else needs fixing.")).toBeVisible();
  const history = JSON.stringify((await model.requests()).findLast((request) => request.tools));
  for (const part of [TASK, "Helo, world", "saved-42", ANSWER]) expect(history).toContain(part);
});

test("a pasted image reaches the model, and is shown from the backend's copy", async ({
  mockModel,
  openApp,
}) => {
  const model = await mockModel([{ text: "That is a screenshot." }]);
  const { app, page } = await openApp(model.env);
  await page.getByRole("textbox", { name: "Message" }).click();
  await page.evaluate(
    (bytes) => {
      const png = new Blob([new Uint8Array(bytes)], { type: "image/png" });
      return navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
    },
    [...(await page.screenshot())],
  );
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.paste());
  await expect(page.getByRole("button", { name: /^Remove/ })).toBeVisible();
  await send(page, "What is this?");

  await expect(page.getByText("That is a screenshot.")).toBeVisible();
  expect(JSON.stringify(await model.requests())).toContain("data:image/");
  await expect(page.locator('img[src^="/api/"]')).not.toHaveJSProperty("naturalWidth", 0);
});

test("a long output can be downloaded whole", async ({ scratch, mockModel, openApp }) => {
  const model = await mockModel([
    { calls: [{ name: "shell", arguments: { command: "seq 50000", unconfined: true } }] },
    { text: "Counted." },
  ]);
  const { app, page } = await openApp(model.env);
  const saved = join(scratch.root, "output.txt");
  await app.evaluate(({ session }, path) => {
    session.defaultSession.once("will-download", (_event, item) => item.setSavePath(path));
  }, saved);
  await send(page, "Count");
  await page.getByRole("button", { name: "Allow once" }).click();
  await page.getByRole("button", { name: /Worked/ }).click();
  await page.getByRole("button", { name: /seq 50000/ }).click();
  await page.getByRole("link", { name: "Download the whole output" }).click();
  await expect.poll(() => existsSync(saved) && readFileSync(saved, "utf8").includes("\n25000\n")).toBe(true);
});

test("a new file is revealed but never opened, and the audit log is saved", async ({
  scratch,
  mockModel,
  openApp,
}) => {
  const model = await mockModel([
    { calls: [{ name: "write_file", arguments: { path: "plan.md", content: "# Plan\n" } }] },
    { text: "Written." },
  ]);
  const { app, page } = await openApp(model.env);
  const saved = join(scratch.root, "audit.csv");
  const shown = await app.evaluateHandle(({ session, shell }, path) => {
    session.defaultSession.once("will-download", (_event, item) => item.setSavePath(path));
    const paths: string[] = [];
    shell.showItemInFolder = (each) => void paths.push(each);
    return paths;
  }, saved);
  await send(page, "Write a plan");
  await page.evaluate(() => window.deskhand?.reveal("https://example.com"));
  await page.getByRole("button", { name: "Show plan.md in its folder" }).click();
  await expect.poll(() => shown.jsonValue()).toEqual([expect.stringMatching(/plan\.md$/)]);
  expect(readFileSync((await shown.jsonValue())[0], "utf8")).toBe("# Plan\n");

  await page.getByRole("button", { name: "Settings", exact: true }).click();
  await page.getByRole("button", { name: "Audit log" }).click();
  await page.getByRole("link", { name: "Export CSV" }).click();
  await expect.poll(() => existsSync(saved) && readFileSync(saved, "utf8")).toContain("plan.md");
});
