import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  answer,
  button,
  call,
  chooseFolder,
  expect,
  expectAccessible,
  send,
  test,
  transcript,
} from "./support/browser.ts";
import { needSandbox } from "./support/counterparts.ts";

const receipt = (page: Page) => page.getByRole("region", { name: "Receipt" });

const EDITS = [
  call("edit_file", { path: "notes.md", old: "draft", new: "final" }),
  call("write_file", { path: "总结.txt", content: "All done.\n" }),
  { text: "Finished." },
];

test("a receipt shows what changed, and undoes and redoes it whole or by file", async ({
  page,
  open,
  scratch,
}) => {
  const [notes, summary] = ["notes.md", "总结.txt"].map((name) => join(scratch.workspace, name));
  writeFileSync(notes, "draft\n");
  await open(EDITS);
  await chooseFolder(page, scratch.workspace);
  await send(page, "Finish the notes");
  await expect(receipt(page)).toContainText("2 files changed");
  await button(page, "Edited notes.md").click();
  await expect(receipt(page).getByText("draft", { exact: true })).toBeVisible();
  await button(page, "New 总结.txt").click();
  await expect(receipt(page)).toContainText("All done.");
  await expectAccessible(page);
  const saving = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download 总结.txt" }).click();
  expect(readFileSync(await (await saving).path(), "utf8")).toBe("All done.\n");

  await button(page, "Undo").click();
  await expect(page.getByRole("checkbox", { name: /notes\.md/ })).toBeChecked();
  await expectAccessible(page);
  expect(readFileSync(notes, "utf8")).toBe("final\n");
  await button(page, "Undo 2 changes").click();
  await expect(receipt(page)).toContainText("Undid 2 changes.");
  expect([readFileSync(notes, "utf8"), existsSync(summary)]).toEqual(["draft\n", false]);

  await page.reload();
  await button(page, "Redo notes.md").click();
  await button(page, "Redo 1 change").click();
  await expect(receipt(page)).toContainText("Redid 1 change.");
  expect([readFileSync(notes, "utf8"), existsSync(summary)]).toEqual(["final\n", false]);
  await button(page, "Redo").click();
  await button(page, "Redo 1 change").click();
  await expect(button(page, "Redo")).toBeHidden();
  await expect.poll(() => existsSync(summary)).toBe(true);
});

test("undo leaves a later edit alone, and says where the other version is", async ({
  page,
  open,
  scratch,
}) => {
  const notes = join(scratch.workspace, "notes.md");
  writeFileSync(notes, "draft\n");
  await open(EDITS);
  await chooseFolder(page, scratch.workspace);
  await send(page, "Finish the notes");
  await expect(receipt(page)).toBeVisible();
  writeFileSync(notes, "my own words\n");

  await button(page, "Undo").click();
  await expect(page.getByRole("checkbox", { name: /notes\.md Changed since/ })).toBeVisible();
  await button(page, "Undo 2 changes").click();
  await expect(receipt(page)).toContainText("1 file had changed since, and was left as it is.");
  const paths = await receipt(page).getByRole("status").getByRole("definition").allTextContents();
  expect(paths.map((path) => readFileSync(path, "utf8"))).toEqual(["my own words\n", "draft\n"]);
  await expectAccessible(page);
});

test("thousands of files from a command are undone, but for the one that is unticked", async ({
  page,
  open,
  scratch,
}) => {
  const code =
    "import os\nos.mkdir('out')\nfor n in range(3000): open(f'out/{n:04}.txt', 'w').write(str(n))\nexit(3)";
  await needSandbox((await open([call("python", { code }), { text: "Made." }])).backend);
  await chooseFolder(page, scratch.workspace);
  await send(page, "Make files");
  await expect(receipt(page)).toContainText(/3,?00\d files changed/);
  await expect(receipt(page)).toContainText("exit 3");
  expect(await receipt(page).getByRole("listitem").count()).toBeLessThan(10);

  await button(page, "Undo").click();
  await page.getByRole("checkbox", { name: /0001\.txt/ }).uncheck();
  expect(await page.getByRole("checkbox").count()).toBeLessThan(50);
  await page.getByRole("button", { name: /^Undo .* changes/ }).click();
  await expect(receipt(page)).toContainText("Undid");
  expect(readdirSync(join(scratch.workspace, "out"))).toEqual(["0001.txt"]);
});

test("a run that only answers ends with a line and no card", async ({ page, open }) => {
  await open([{ text: "Hello." }]);
  await send(page, "Hello");
  await expect(answer(page)).toContainText("Hello.");
  await expect(transcript(page).getByText(/^No files changed · \d+ s/)).toBeVisible();
  await expect(receipt(page)).toBeHidden();
});

test("what a background job may have changed is undone only once confirmed", async ({
  page,
  open,
  scratch,
}) => {
  const made = join(scratch.workspace, "made.txt");
  const { backend } = await open([
    call("shell", { command: "sleep 600", background: true }),
    call("shell", { command: "echo hi > made.txt" }),
    { text: "Made." },
  ]);
  await needSandbox(backend);
  await chooseFolder(page, scratch.workspace);
  await send(page, "Make a file");
  await button(page, "Undo").click();
  await expect(page.getByRole("checkbox", { name: /made\.txt Uncertain/ })).not.toBeChecked();
  await expect(button(page, "Undo 0 changes")).toBeDisabled();
  await page.getByRole("checkbox", { name: "Include uncertain changes" }).check();
  await button(page, "Undo 1 change").click();
  await expect(receipt(page)).toContainText("Undid 1 change.");
  expect(existsSync(made)).toBe(false);
});

test("a new picture is previewed, and another binary file says that it cannot be", async ({ page, open }) => {
  const gif = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";
  const code = `import base64\nfor name in ('dot.gif', 'dot.bin'): open(name, 'wb').write(base64.b64decode('${gif}'))`;
  await needSandbox((await open([call("python", { code }), { text: "Drawn." }])).backend);
  await send(page, "Draw a dot");
  await button(page, "New dot.gif").click();
  await expect(receipt(page).getByRole("img", { name: "dot.gif" })).toHaveJSProperty("naturalWidth", 1);
  await button(page, "New dot.bin").click();
  await expect(receipt(page)).toContainText("This kind of file has no preview.");
});
