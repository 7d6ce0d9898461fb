import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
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
  transcript,
} from "./support/browser.ts";
import { test as desktop } from "./support/desktop.ts";

/** Holds 资料\\报告.txt, named in GBK. */
const WINDOWS_ZIP =
  "UEsDBBQAAAAAAAAAIQCaAPGrBwAAAAcAAAANAAAA18rBz1yxqLjmLnR4dGZpZ3VyZXNQSwECFAAUAAAAAAAAACEAmgDxqwcAAAAHAAAADQAAAAAAAAAAAAAApIEAAAAA18rBz1yxqLjmLnR4dFBLBQYAAAAAAQABADsAAAAyAAAAAAA=";
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

const file = (name: string, data: string) => ({ name, mimeType: "", buffer: Buffer.from(data, "base64") });
const chips = (page: Page) => page.getByRole("list", { name: "Attachments" });

async function pick(page: Page, what: "Files" | "Folder", files: string | ReturnType<typeof file>[]) {
  await button(page, "Attach").click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("menuitem", { name: new RegExp(`^${what}`) }).click();
  await (await chooser).setFiles(files);
}

async function drop(page: Page, ...files: string[]) {
  await expect(message(page)).toBeVisible();
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 600,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** More files than one read of a folder gives, and more bytes than one piece holds. */
function makeFolder(parent: string): string {
  const folder = join(parent, "项目 A");
  mkdirSync(join(folder, "many"), { recursive: true });
  for (let n = 0; n < 150; n++) writeFileSync(join(folder, "many", `${n}.txt`), `file ${n}`);
  writeFileSync(join(folder, "large.bin"), Buffer.alloc(9e6, "0123456"));
  return folder;
}

function expectCopy(request: string) {
  const copy = /copied to the folder (.+?)\. Files: 151/.exec(request)?.[1] ?? "";
  expect(readFileSync(join(copy, "many", "149.txt"), "utf8")).toBe("file 149");
  expect(readFileSync(join(copy, "large.bin")).equals(Buffer.alloc(9e6, "0123456"))).toBe(true);
}

test("a folder, an archive and an image outlive a restart in the draft, and reach the model", async ({
  page,
  open,
  serve,
  scratch,
}) => {
  const { model, backend } = await open([{ text: "Got them." }]);
  await pick(page, "Folder", makeFolder(scratch.workspace));
  await pick(page, "Files", [file("<img src=x>.zip", WINDOWS_ZIP), file("pixel.png", PIXEL)]);
  await expect(chips(page).getByRole("img", { name: "pixel.png" })).toBeVisible();
  await backend.stop("SIGKILL");
  await serve({ env: model.env, port: backend.port });
  await page.reload();
  await expect(chips(page)).toContainText(/项目 A151 files · 9 MB<img src=x>.zip1 file · 7 bytes/);
  await expectAccessible(page);

  await send(page, "Look");
  await expect(answer(page)).toContainText("Got them.");
  expect(await lastRequest(model)).toContain("资料/报告.txt (7 B)");
  expectCopy(await lastRequest(model));
  await transcript(page).getByRole("img", { name: "pixel.png" }).click();
  await expect(page.getByRole("dialog", { name: "pixel.png" })).toBeVisible();
});

test("what is too large is refused unsent, and an upload can be cancelled or waited for", async ({
  page,
  open,
  scratch,
}) => {
  await open([{ text: "Got it." }]);
  const [huge, folder] = [join(scratch.workspace, "huge.bin"), makeFolder(scratch.workspace)];
  writeFileSync(huge, "");
  truncateSync(huge, 501e6);
  const pieces: (() => void)[] = [];
  await page.route("**/api/uploads/*offset=*", (route) => void pieces.push(() => route.continue()));
  await drop(page, huge);
  await expect(page.getByRole("alert")).toContainText("huge.bin takes the message past 500 MB");
  expect(pieces).toHaveLength(0);
  await button(page, "Dismiss").click();

  await drop(page, folder);
  await expect.poll(() => pieces.length).toBe(1);
  pieces[0]?.();
  await expect(chips(page)).toContainText("Uploading 46%");
  await button(page, "Remove 项目 A").click();
  await expect.poll(() => pieces.length).toBe(2);
  pieces[1]?.();
  await expect.poll(() => readdirSync(join(scratch.home, "users", "owner", "uploads"))).toEqual([]);

  await pick(page, "Files", [file("a.zip", WINDOWS_ZIP)]);
  await message(page).press("Enter");
  await expect(page.getByText("Sends when the uploads are done.")).toBeVisible();
  await expect.poll(() => pieces.length).toBe(3);
  pieces[2]?.();
  await expect(answer(page)).toContainText("Got it.");
  await expect(transcript(page)).toContainText("a.zip1 file");
});

test("a message with attachments waits for the run under way", async ({ page, open }) => {
  const { model } = await open([
    { ...call("glob", { pattern: "*" }), delay: 4 },
    { text: "First." },
    { text: "Second." },
  ]);
  await send(page, "Start");
  await expect(button(page, "Stop")).toBeVisible();
  await page.locator("input[type=file]").setInputFiles(file("a.zip", WINDOWS_ZIP));
  await expect(chips(page)).toBeVisible();
  await message(page).fill("And this");
  await message(page).press("Enter");
  await expect(page.getByText("it sends when this run is done")).toBeVisible();
  await expect(answer(page)).toContainText("Second.");
  expect(await lastRequest(model)).toMatch(/First\..*And this.*报告\.txt/);
  await expect(message(page)).toBeEmpty();
});

desktop(
  "a folder dropped on the desktop app is offered as the workspace, or attached",
  async ({ openApp, mockModel, scratch }) => {
    const model = await mockModel([{ text: "Got it." }]);
    const { page } = await openApp(model.env);
    const folder = makeFolder(scratch.workspace);
    await drop(page, folder);
    await button(page, "Work in this folder").click();
    await expect(button(page, "Folder: 项目 A")).toBeVisible();
    await drop(page, folder);
    await button(page, "Attach a copy").click();
    await expect(chips(page)).toBeVisible();
    await send(page, "Look");
    await expect(answer(page)).toContainText("Got it.");
    expectCopy(await lastRequest(model));
  },
);

test("a sent file opens in the panel, and downloads under its own name", async ({ page, open }) => {
  await open([{ text: "Got it." }]);
  await pick(page, "Files", [file("notes.md", Buffer.from("# Minutes"))]);
  await send(page, "Look");
  await expect(answer(page)).toContainText("Got it.");
  await transcript(page)
    .getByRole("button", { name: /^notes.md/ })
    .click();
  const shown = page.getByRole("tabpanel", { name: "notes.md", exact: true });
  await expect(shown.getByRole("heading", { name: "Minutes" })).toBeVisible();
  const download = page.waitForEvent("download");
  await shown.getByRole("link", { name: "Download" }).click();
  expect((await download).suggestedFilename()).toBe("notes.md");
});
