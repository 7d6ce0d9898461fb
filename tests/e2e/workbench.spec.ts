import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import {
  answer,
  button,
  call,
  chooseFolder,
  expect,
  expectAccessible,
  message,
  send,
  test,
  transcript,
} from "./support/browser.ts";

const item = (page: Page, name: string) =>
  page.getByRole("treeitem").filter({ has: page.getByText(name, { exact: true }) });
const tabs = (page: Page) => page.getByRole("tablist", { name: "Workspace tabs" }).getByRole("tab");
const chosen = (page: Page) => tabs(page).and(page.getByRole("tab", { selected: true }));
const panel = (page: Page) => page.getByRole("region", { name: "Workspace panel" });

function put(folder: string, ...names: string[]) {
  for (const name of names) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), "one\ntwo\nthree\n");
  }
}

async function start(page: Page, folder: string) {
  await chooseFolder(page, folder);
  await send(page, "Go");
  await expect(answer(page)).toBeVisible();
}

test("the panel opens beside the same transcript, and returns as it was left", async ({
  page,
  open,
  scratch,
}) => {
  put(scratch.workspace, "src/a.txt", "b.txt");
  await open([{ text: "Hello" }]);
  await start(page, scratch.workspace);
  const before = await transcript(page).elementHandle();
  await button(page, "Workspace panel").click();
  await item(page, "src").click();
  await item(page, "a.txt").click();
  await expect(tabs(page)).toHaveText(["Files", "a.txt"]);
  expect(await before?.evaluate((element) => element.isConnected)).toBe(true);

  const width = async () => Math.round((await panel(page).boundingBox())?.width ?? 0);
  const [first, edge] = [await width(), (await panel(page).boundingBox())?.x ?? 0];
  await page.mouse.move(edge, 300);
  await page.mouse.down();
  await page.mouse.move(edge - 80, 300, { steps: 4 });
  await page.mouse.up();
  await expect.poll(width).toBeCloseTo(first + 80, -1);
  await button(page, "Collapse the sidebar").click();
  const left = await width();
  await page.reload();
  await expect.poll(width).toBeCloseTo(left, -1);
  await button(page, "Expand the sidebar").click();

  await chosen(page).press("ArrowLeft");
  await expect(chosen(page)).toBeFocused();
  await expect(item(page, "a.txt")).toBeVisible();
  await expectAccessible(page);
  await tabs(page).last().click({ button: "middle" });
  await expect(tabs(page)).toHaveText(["Files"]);

  await page.setViewportSize({ width: 390, height: 700 });
  await expect.poll(width).toBe(390);
  await expect(message(page)).toBeHidden();
  await button(page, "Back to the conversation").click();
  await expect(message(page)).toBeVisible();
});

test("the tree follows the disk, and creates, renames, finds, downloads and deletes", async ({
  page,
  open,
  scratch,
}) => {
  const { workspace } = scratch;
  put(
    workspace,
    "docs/deep/quarterly report.md",
    "taken.txt",
    "<img src=x onerror=alert(1)>",
    "a\u202egnp.exe",
  );
  await open([{ text: "Hello" }]);
  await start(page, workspace);
  await button(page, "Workspace panel").click();
  await expect(item(page, "<img src=x onerror=alert(1)>")).toBeVisible();
  await expect(item(page, "a\ufffdgnp.exe")).toBeVisible();
  await page.getByRole("tree").press("Home");
  await page.keyboard.press("ArrowRight");
  put(workspace, "docs/late.txt");
  await expect(item(page, "late.txt")).toBeVisible();
  rmSync(join(workspace, "docs/late.txt"));
  await expect(item(page, "late.txt")).toBeHidden();

  await button(page, "New file").click();
  await page.keyboard.type("note.txt\n");
  await expect(item(page, "note.txt")).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.getByRole("tree").press("F2");
  await page.keyboard.type("idea\n");
  await expect(item(page, "idea.txt")).toBeVisible();
  expect(existsSync(join(workspace, "docs/idea.txt"))).toBe(true);

  await item(page, "taken.txt").click({ button: "right" });
  await expectAccessible(page);
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("docs");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("docs already exists");
  await button(page, "Cancel").click();
  await expect(page.getByRole("tree")).toBeFocused();

  await item(page, "docs").click({ button: "right" });
  const saving = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Download as ZIP" }).click();
  expect((await saving).suggestedFilename()).toBe("docs.zip");
  expect(readFileSync(await (await saving).path(), "latin1")).toContain("docs/idea.txt");

  await page.getByRole("searchbox", { name: "Find a file" }).fill("qrep");
  await expect(page.getByRole("treeitem")).toHaveText(["quarterly report.md docs/deep"]);
  await page.keyboard.press("Enter");
  await expect(chosen(page)).toHaveText("quarterly report.md");
  await tabs(page).first().click();
  await page.getByRole("searchbox").press("Escape");

  await item(page, "docs").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("button", { name: /^(Move to trash|Delete permanently)$/ }).click();
  await expect(item(page, "docs")).toBeHidden();
  await expect(tabs(page)).toHaveText(["Files"]);
  expect(existsSync(join(workspace, "docs"))).toBe(false);
});

test("a large folder shows its first rows, and the rest follow without moving them", async ({
  page,
  open,
  scratch,
}) => {
  put(scratch.workspace, ...Array.from({ length: 1500 }, (_, number) => `report ${number}.txt`));
  await open([{ text: "Hello" }]);
  await start(page, scratch.workspace);
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(/\/tree\?path=$/, (route) => held.then(() => route.continue()));
  await button(page, "Workspace panel").click();
  await expect(item(page, "report 10.txt")).toHaveAttribute("aria-posinset", "11");
  const tree = page.getByRole("tree");
  await tree.press("End");
  const reached = item(page, "report 999.txt");
  await expect(reached).toBeInViewport();
  await expect(reached).toHaveAttribute("aria-setsize", "1500");
  const place = await reached.boundingBox();

  release();
  await expect(item(page, "report 1000.txt")).toBeAttached();
  expect(await reached.boundingBox()).toEqual(place);
  await expect(reached).toHaveAttribute("aria-selected", "true");
  await tree.press("End");
  await expect(item(page, "report 1499.txt")).toBeInViewport();
  put(scratch.workspace, "report 1500.txt");
  await expect(item(page, "report 1500.txt")).toBeAttached();
});

test("the agent opens tabs and leaves marks, and the files that it names open", async ({
  page,
  open,
  scratch,
}) => {
  put(scratch.workspace, "src/app.py", "docs/报告.md", "notes.txt");
  await open([
    call("read_file", { path: "docs/报告.md" }),
    call("edit_file", { path: "src/app.py", old: "two", new: "2" }),
    call("workspace_tab", { path: "notes.txt", line: 2 }),
    call("workspace_tab", { kind: "files" }),
    call("workspace_tab", { path: "notes.txt", close: true }),
    { text: "At 12:30 I fixed `src/app.py:2`, not gone.py:4. 请看docs/报告.md:3了解。" },
  ]);
  await start(page, scratch.workspace);
  await expect(item(page, "src").getByRole("img", { name: "Changed by Deskhand" })).toBeVisible();
  await expect(item(page, "docs").getByRole("img", { name: "Read by Deskhand" })).toBeVisible();
  await expect(tabs(page)).toHaveText(["Files"]);
  await chosen(page).press("Delete");
  await page.reload();
  await expect(answer(page).getByRole("link")).toHaveText(["src/app.py:2", "docs/报告.md:3"]);
  await expect(answer(page)).toContainText("请看docs/报告.md:3了解。");
  await expect(panel(page)).toBeHidden();

  await answer(page).getByRole("link").last().click();
  await expect(chosen(page)).toHaveText("报告.md");
  await page
    .getByRole("region", { name: "Receipt" })
    .getByRole("button", { name: "Open src/app.py" })
    .click();
  await expect(chosen(page)).toHaveText("app.py");
  await page.getByRole("button", { name: /^Worked/ }).click();
  await button(page, "Open notes.txt").first().click();
  await expect(chosen(page)).toHaveText("notes.txt");
});

test("unsaved edits are marked, follow a rename, and are discarded only when confirmed", async ({
  page,
  open,
  scratch,
}) => {
  put(scratch.workspace, "src/a.txt");
  await open([{ text: "Hello" }]);
  await start(page, scratch.workspace);
  await button(page, "Workspace panel").click();
  await item(page, "src").click();
  await item(page, "a.txt").click();
  await page.getByRole("textbox", { name: "a.txt" }).fill("mine");
  await tabs(page).first().click();
  for (const [from, to] of [
    ["a.txt", "b.txt"],
    ["src", "lib"],
  ] as const) {
    await item(page, from).click({ button: "right" });
    await page.getByRole("menuitem", { name: "Rename" }).click();
    await page.getByRole("textbox", { name: "Name" }).fill(to);
    await page.keyboard.press("Enter");
    await expect(item(page, to)).toBeVisible();
  }
  await expect(tabs(page)).toHaveText(["Files", "b.txt"]);
  const mark = tabs(page).getByRole("img", { name: "Unsaved edits" });
  await expect(mark).toBeVisible();
  await tabs(page).last().click();
  await button(page, "Discard edits").click();
  await button(page, "Cancel").click();
  await button(page, "Save").click();
  await expect(mark).toBeHidden();
  expect(readFileSync(join(scratch.workspace, "lib/b.txt"), "utf8")).toBe("mine");

  await page.getByRole("textbox", { name: "b.txt" }).fill("scrap");
  await button(page, "Discard edits").click();
  await page.getByRole("dialog").getByRole("button", { name: "Discard edits" }).click();
  await expect(page.getByRole("textbox", { name: "b.txt" })).toHaveText("mine");
});

test("the agent's tabs never take the keyboard, nor close unsaved edits", async ({ page, open, scratch }) => {
  put(scratch.workspace, "a.txt", "b.txt", "c.txt");
  await open([
    call("workspace_tab", { path: "a.txt" }),
    { text: "Hello" },
    call("workspace_tab", { path: "a.txt", close: true }),
    call("workspace_tab", { path: "b.txt" }),
    { text: "Behind" },
    call("workspace_tab", { path: "c.txt" }),
    call("workspace_tab", { path: "a.txt", close: true }),
    call("workspace_tab", { path: "b.txt", close: true }),
    { text: "In front" },
  ]);
  await start(page, scratch.workspace);
  const editor = page.getByRole("textbox", { name: "a.txt" });
  await page.route("**/api/runs", (route) => editor.fill("mine").then(() => route.continue()), { times: 1 });
  await send(page, "Again");
  await expect(tabs(page)).toHaveText(["a.txt", "b.txt"]);
  await expect(editor).toBeFocused();

  await expect(transcript(page)).toContainText("Behind");
  await send(page, "Once more");
  await expect(tabs(page)).toHaveText(["a.txt", "c.txt"]);
  await expect(chosen(page)).toHaveText("c.txt");
  await expect(page.getByRole("dialog")).toBeHidden();
});
