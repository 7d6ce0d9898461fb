import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  answer,
  test as base,
  button,
  call,
  chooseFolder,
  expect,
  expectAccessible,
  send,
} from "./support/browser.ts";
import { test as plain } from "./support/fixtures.ts";
import type { Reply } from "./support/model.ts";
import { expectConfinedPage, expectRichPreviews, openFile, put, shown } from "./support/previews.ts";
import { SVG } from "./support/samples.ts";

const test = base.extend<{ begin(files: Parameters<typeof put>[1], replies?: Reply[]): Promise<void> }>({
  begin: ({ page, open, scratch }, use) =>
    use(async (files, replies = [{ text: "Done." }]) => {
      put(scratch.workspace, files);
      await open(replies);
      await chooseFolder(page, scratch.workspace);
      await send(page, "Go");
      await expect(answer(page)).toContainText("Done.");
    }),
});

const numbered = (count: number, line: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join("");

test("a link opens code at its line, and the code follows the disk", async ({ page, begin, scratch }) => {
  await begin({ "sums.py": numbered(900, (n) => `value_${n} = ${n}`) }, [
    { text: "Done. See `sums.py:700`." },
  ]);
  await answer(page).getByText("sums.py:700").click();
  const marked = shown(page).locator(".cm-marked");
  await expect(marked).toHaveText("value_700 = 700");
  await expect(marked).toBeInViewport();
  put(scratch.workspace, { "sums.py": numbered(900, (n) => `value_${n} = ${n === 701 ? "None" : n}`) });
  await expect(shown(page).getByText("value_701 = None")).toBeInViewport();
  await button(page, "Find").click();
  await page.keyboard.type("value_12 ");
  await page.keyboard.press("Enter");
  await expect(shown(page).getByText("value_12 = 12", { exact: true })).toBeInViewport();
  await expectAccessible(page);
  rmSync(join(scratch.workspace, "sums.py"));
  await expect(shown(page).getByRole("alert")).toContainText("sums.py is not there");
});

test("edits are kept until saved, and never overwrite another's change unasked", async ({
  page,
  begin,
  scratch,
}) => {
  await begin({ "a.txt": "one\r\n" });
  const onDisk = () => readFileSync(join(scratch.workspace, "a.txt"), "utf8");
  const editor = shown(page).getByRole("textbox", { name: "a.txt" });
  async function append(text: string) {
    await editor.press("ControlOrMeta+End");
    await editor.pressSequentially(text);
  }
  await openFile(page, "a.txt");
  await append("two\n");
  await page.getByRole("tab", { name: "Files" }).click();
  await page.reload();
  await page.getByRole("tab", { name: "a.txt" }).click();
  await expect(editor).toContainText("two");
  await editor.press("ControlOrMeta+s");
  await expect(page.getByText("Unsaved edits")).toBeHidden();
  expect(onDisk()).toBe("one\r\ntwo\r\n");

  await append("mine");
  put(scratch.workspace, { "a.txt": "theirs\r\n" });
  await button(page, "Save").click();
  await expect(shown(page).getByRole("alert")).toContainText("changed on disk");
  await expectAccessible(page);
  await button(page, "Use the one on disk").click();
  await expect(editor).toHaveText("theirs");

  await append("mine");
  put(scratch.workspace, { "a.txt": "again\r\n" });
  await page.getByRole("tab", { name: "a.txt" }).getByTitle("Close tab").click();
  await page.getByRole("dialog", { name: "Save a.txt?" }).getByRole("button", { name: "Save" }).click();
  await button(page, "Overwrite with mine").click();
  await expect.poll(onDisk).toBe("theirs\r\nmine");
});

test("Markdown shows the workspace's pictures and nothing else, and SVG is only a picture", async ({
  page,
  begin,
}) => {
  const notes =
    "# Notes\n\n![own](<img/a b.svg>) ![remote](https://example.invalid/a.png) [data](data.bin) [bad](javascript:top.ran=true)\n\n" +
    '<img src=x onerror="top.ran=true">\n\n```mermaid\nflowchart LR\n  A["<img src=x onerror=top.ran=true>"] --> B\n```\n\n```mermaid\nnonsense\n```\n';
  await begin({ "notes.md": notes, "img/a b.svg": SVG, "chart.svg": SVG, "data.bin": Buffer.alloc(2500) });
  await openFile(page, "notes.md");
  await expect(shown(page).locator("img")).toHaveJSProperty("naturalWidth", 240);
  await expect(shown(page).getByRole("link", { name: /remote|bad/ })).toHaveText("remote");
  await expect(shown(page).locator("iframe")).toBeVisible();
  await expect(shown(page)).toContainText("This diagram has a mistake");
  await expectAccessible(page);
  await button(page, "data").click();
  await expect(shown(page)).toContainText("2.5 kB");
  const download = page.waitForEvent("download");
  await shown(page).getByRole("link", { name: "Download" }).click();
  expect((await download).suggestedFilename()).toBe("data.bin");

  await openFile(page, "chart.svg");
  await expect(shown(page).locator("img")).toHaveJSProperty("width", 240);
  await button(page, "Zoom in").click();
  await expect(shown(page).locator("img")).toHaveJSProperty("width", 360);
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
});

test("a huge log and a huge table scroll to any place", async ({ page, begin, scratch }) => {
  const files = {
    "big.log": numbered(2_000_000, (n) => `event ${n}`),
    "big.csv": `id;note\n${numbered(400_000, (n) => `00${n};"<b>行\n${n}"`)}`,
  };
  await begin(files, [{ text: "Done. See `big.log:1500000`." }]);
  await answer(page).getByText("big.log:1500000").click();
  await expect(shown(page).locator("[aria-current]")).toContainText("event 1500000");
  await expect(shown(page)).toContainText("2,000,000 rows");
  const log = shown(page).getByRole("region");
  await log.hover();
  await page.mouse.wheel(0, 400);
  await expect(log.getByText("event 1500000")).toBeHidden();
  await expect(log.getByText("event 1500020")).toBeInViewport();
  appendFileSync(join(scratch.workspace, "big.log"), "the end\n");
  await expect(shown(page)).toContainText("2,000,001 rows");
  await log.evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await expect(log.getByText("the end")).toBeInViewport({ ratio: 0.9 });

  await openFile(page, "big.csv");
  await expect(shown(page).getByRole("cell", { name: "<b>行 ↵ 1", exact: true })).toBeVisible();
  await shown(page).getByRole("searchbox").fill("00399000");
  await page.keyboard.press("Enter");
  await expect(shown(page).locator("[aria-current]")).toContainText("00399000");
  await shown(page).getByRole("region").press("End");
  await expect(shown(page).getByRole("cell", { name: "00400000" })).toBeInViewport({ ratio: 0.9 });
  await expect(shown(page).getByRole("columnheader", { name: "note" })).toBeInViewport();
  expect(await shown(page).getByRole("row").count()).toBeLessThan(60);
  await expectAccessible(page);
});

test("a diff marks the changed words, and remembers its layout", async ({ page, begin }) => {
  await begin({ "a.txt": numbered(400, (n) => `pay ${n} in May`) }, [
    call("read_file", { path: "a.txt" }),
    call("write_file", { path: "a.txt", content: numbered(400, (n) => `pay ${n} in June`) }),
    call("workspace_tab", { path: "a.txt", kind: "diff" }),
    { text: "Done." },
  ]);
  await expect(shown(page).locator("mark").first()).toHaveText("May");
  await button(page, "Side by side").click();
  await page.reload();
  await expect(shown(page).locator("mark").nth(1)).toHaveText("June");
  expect(await shown(page).locator("mark").count()).toBeLessThan(200);
  await expectAccessible(page);
});

test("a video plays, and a diagram in an answer is drawn in a frame", async ({ page, begin }) => {
  const recorded = await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 48 });
    const recorder = new MediaRecorder(canvas.captureStream());
    const stopped = new Promise((resolve) => {
      recorder.ondataavailable = ({ data }) => resolve(data);
    });
    recorder.start();
    for (let frame = 0; frame < 48; frame++) {
      canvas.getContext("2d")?.fillRect(frame, frame, 8, 8);
      await new Promise(requestAnimationFrame);
    }
    recorder.stop();
    return [...new Uint8Array(await ((await stopped) as Blob).arrayBuffer())];
  });
  await begin({ "clip.webm": Buffer.from(recorded) }, [
    { text: "Done.\n\n```mermaid\nflowchart LR\n  Order --> Invoice\n```" },
  ]);
  const drawing = answer(page).frameLocator("iframe[sandbox='']").locator("img");
  await expect(drawing).toHaveAttribute("src", /Invoice/);
  await openFile(page, "clip.webm");
  const video = shown(page).locator("video");
  await video.evaluate((element: HTMLVideoElement) => element.play());
  await expect(video).toHaveJSProperty("videoWidth", 64);
  await expect(video).toHaveJSProperty("ended", true);
});

test("PDFs and diagrams are drawn, and audio seeks", async ({ page, begin, scratch }) => {
  await begin({});
  await expectRichPreviews(page, scratch.workspace);
});

// Without the usual watch on the console, since this page is meant to run into the content policy.
plain(
  "a page runs with its own files and reaches nothing else",
  async ({ page, serve, mockModel, scratch }) => {
    await page.goto((await serve({ env: (await mockModel([{ text: "Done." }])).env })).signInLink);
    await chooseFolder(page, scratch.workspace);
    await send(page, "Go");
    await expect(answer(page)).toContainText("Done.");
    await expectConfinedPage(page, scratch.workspace);
  },
);
