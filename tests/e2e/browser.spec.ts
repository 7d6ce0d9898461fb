import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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
import { needSandbox } from "./support/counterparts.ts";

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

test("a link signs in once, and leaves no code in the address", async ({ page, serve }) => {
  const backend = await serve();
  await page.goto(backend.url);
  await expect(page.getByText("deskhand link", { exact: true })).toBeVisible();
  await expectAccessible(page);

  await page.goto(backend.signInLink);
  await expect(page.getByRole("heading", { name: "Welcome to Deskhand" })).toBeVisible();
  expect(page.url()).toBe(`${backend.url}/`);

  await page.context().clearCookies();
  await page.goto("about:blank");
  await page.goto(backend.signInLink);
  await expect(page.getByRole("heading", { name: "Sign in with a link" })).toBeVisible();
  await expect(page.getByRole("alert")).toBeVisible();
});

test("a pasted path replaces the folder that loaded just before it", async ({ page, open, scratch }) => {
  await open([]);
  let load = () => {};
  const loaded = new Promise<void>((resolve) => {
    load = resolve;
  });
  await page.route("**/api/folders*", (route) => loaded.then(() => route.continue()));
  await page.getByRole("button", { name: /^Folder:/ }).click();
  await page.getByRole("menuitem", { name: "Choose a folder" }).click();
  const path = page.getByRole("textbox", { name: "Folder path" });
  await expect(path).toBeFocused();
  load();
  await expect(path).not.toBeEmpty();
  await page.keyboard.insertText(scratch.workspace);
  await expect(path).toHaveValue(scratch.workspace);
});

test("an edit in a browsed-to folder folds away, and opens to its diff", async ({ page, open, scratch }) => {
  const folder = join(scratch.workspace, "季度 report");
  mkdirSync(folder);
  writeFileSync(join(folder, "notes.md"), "# Notes\ndraft\n");
  await open([
    call("todo", { items: [{ text: "Finish the notes", status: "active" }] }),
    call("read_file", { path: "notes.md" }),
    call("edit_file", { path: "notes.md", old: "draft", new: "final" }),
    { text: "Finished.\n\n```python\nimport os\n```" },
  ]);
  await page.getByRole("button", { name: /^Folder:/ }).click();
  await page.getByRole("menuitem", { name: "Choose a folder" }).click();
  await page.getByRole("textbox", { name: "Folder path" }).fill(scratch.workspace);
  await page.keyboard.press("Enter");
  await button(page, "季度 report").click();
  await expectAccessible(page);
  await button(page, "Use this folder").click();
  await expect(button(page, "Folder: 季度 report")).toBeVisible();
  await send(page, "Finish the notes");

  await expect(answer(page).locator(".hljs-keyword")).toHaveText("import");
  expect(readFileSync(join(folder, "notes.md"), "utf8")).toBe("# Notes\nfinal\n");
  await expect(page.getByRole("region", { name: "To-do list" })).toContainText("0 of 1 done");
  const edit = page.getByRole("button", { name: /notes\.md \+1 −1/ });
  await expect(edit).toBeHidden();
  await page.getByRole("button", { name: /^Worked .* 3 steps/ }).click();
  await edit.click();
  await expect(transcript(page).getByText("final", { exact: true })).toBeVisible();
  await expectAccessible(page);
});

test("a question's choices and form reach the model", async ({ page, open }) => {
  const fields = [
    { name: "city", label: "City" },
    { name: "nights", label: "Nights", type: "number" },
    { name: "breakfast", label: "Breakfast", type: "boolean" },
    { name: "room", label: "Room", choices: ["Single", "Double"] },
  ];
  const { model } = await open([
    call("ask_user", { question: "How will you travel?", choices: ["By train", "By air"] }),
    call("ask_user", { question: "Where will you stay?", fields }),
    { text: "Booked." },
  ]);
  await send(page, "Plan a trip");
  await expect(page.getByRole("navigation").getByRole("img", { name: "Waiting for you" })).toBeVisible();
  await button(page, "By train").click();
  await page.getByLabel("City").fill("Suzhou");
  await page.getByLabel("Nights").fill("47");
  await page.getByLabel("Breakfast").check();
  await page.getByRole("combobox", { name: "Room" }).selectOption("Double");
  await expectAccessible(page);
  await button(page, "Answer").click();
  await expect(answer(page)).toContainText("Booked.");
  await page.getByRole("button", { name: /^Worked/ }).click();
  await expect(page.getByText("City: Suzhou · Nights: 47 · Breakfast: yes · Room: Double")).toBeVisible();
  const { messages } = JSON.parse(await lastRequest(model)) as {
    messages: { role: string; content: string }[];
  };
  const [travel, stay] = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  expect(travel).toContain("By train");
  expect(stay).toMatch(/Suzhou.*47.*true.*Double/is);
});

test("a denied command does not run, and the model gets the note", async ({ page, open, scratch }) => {
  const { model } = await open([
    call("shell", { command: "echo hi > made.txt", unconfined: true }),
    { text: "Left alone." },
  ]);
  await chooseFolder(page, scratch.workspace);
  await send(page, "Make a file");
  await expect(page.getByRole("region", { name: "Approval needed" })).toContainText("echo hi > made.txt");
  await expectAccessible(page);
  await button(page, "Deny…").click();
  await page.keyboard.press("Escape");
  await button(page, "Deny…").click();
  await page.getByRole("textbox", { name: "Note" }).fill("Not on this disk");
  await page.keyboard.press("Enter");
  await expect(answer(page)).toContainText("Left alone.");
  expect(await lastRequest(model)).toContain("Not on this disk");
  expect(existsSync(join(scratch.workspace, "made.txt"))).toBe(false);
});

test("output shows live, a message queues, Esc stops, and the run can continue", async ({ page, open }) => {
  const code = "import time\nprint('\\x1b[32mtick', 6 * 7, flush=True)\ntime.sleep(100)";
  const { model, backend } = await open([call("python", { code }), { text: "Carried on." }]);
  await needSandbox(backend);
  await send(page, "Count");
  await expect(transcript(page).getByText("tick 42", { exact: true })).toBeVisible();
  await send(page, "And be brief");
  await expect(page.getByText("Queued for the next step")).toBeVisible();
  await page.keyboard.press("Escape");
  await button(page, "Continue").click();
  await expect(answer(page)).toContainText("Carried on.");
  expect(await lastRequest(model)).toContain("And be brief");
});

test("a failure gives its sentence and a way forward", async ({ page, open }) => {
  await open([{ status: 401, body: { error: { message: "Incorrect API key" } } }, { text: "Better." }]);
  await send(page, "Hello");
  await expect(page.getByRole("alert")).toContainText(/key/i);
  await expectAccessible(page);
  await button(page, "Try again").click();
  await expect(answer(page)).toContainText("Better.");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a pasted image reaches the model and shows in the transcript", async ({ page, open }) => {
  const { model } = await open([{ text: "One pixel." }]);
  await message(page).evaluate((input, data) => {
    const clipboardData = new DataTransfer();
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    clipboardData.items.add(new File([bytes], "pixel.png", { type: "image/png" }));
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, PIXEL);
  await expect(button(page, "Remove pixel.png")).toBeVisible();
  await send(page, "What is this?");
  await expect(answer(page)).toContainText("One pixel.");
  expect(await lastRequest(model)).toContain(`data:image/png;base64,${PIXEL}`);
  await expect(transcript(page).getByRole("img", { name: "pixel.png" })).toHaveJSProperty("naturalWidth", 1);
});

test("a waiting approval and a draft outlive the backend and a reload", async ({ page, open, serve }) => {
  const { model, backend } = await open([
    call("shell", { command: "echo hi", unconfined: true }),
    { text: "It ran." },
  ]);
  await send(page, "Say hi");
  await expect(button(page, "Allow once")).toBeVisible();
  await message(page).pressSequentially("half");
  await message(page).press("Shift+Enter");
  await message(page).pressSequentially("written");

  await backend.stop("SIGKILL");
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await serve({ env: model.env, port: backend.port });
  await expect(page.getByText("Reconnecting…")).toBeHidden();
  await button(page, "Allow once").click();
  await expect(answer(page)).toContainText("It ran.");
  await expect(transcript(page).getByText("Say hi")).toHaveCount(1);

  await page.reload();
  await expect(answer(page)).toContainText("It ran.");
  await expect(message(page)).toHaveValue("half\nwritten");
});

test("the view follows a stream only while the reader is at the bottom", async ({ page, open }) => {
  const lines = Array.from({ length: 600 }, (_, index) => `Line ${index}.`);
  await open([{ text: lines.join("\n\n"), pace: 0.01 }]);
  await send(page, "Count");
  const line = (index: number) => transcript(page).getByText(`Line ${index}.`, { exact: true });
  await expect(line(60)).toBeAttached();
  await expect(line(0)).not.toBeInViewport();

  await transcript(page).hover();
  await page.mouse.wheel(0, -100_000);
  await expect(line(0)).toBeInViewport();
  await expect(answer(page)).toContainText("Line 599.");
  await expect(line(0)).toBeInViewport();
  await button(page, "Jump to the latest").click();
  await expect(line(599)).toBeInViewport();
});

test.describe("on a Chinese phone", () => {
  test.use({ locale: "zh-CN", viewport: { width: 375, height: 700 } });

  test("the app is in Chinese and fits, until English is chosen", async ({ page, open }) => {
    await open([
      call("shell", { command: `echo ${"long".repeat(40)}`, unconfined: true }),
      { text: "好了。" },
    ]);
    await page.getByRole("textbox", { name: "消息" }).fill("打个招呼");
    await button(page, "发送").click();
    await expect(page.getByRole("region", { name: "需要你批准" })).toBeInViewport({ ratio: 1 });
    await button(page, "允许一次").click();
    await expect(page.getByRole("button", { name: /^用时 .* 1 步/ })).toBeVisible();
    await expectAccessible(page);

    await button(page, "菜单").click();
    await button(page, "设置").click();
    await button(page, "外观").click();
    await page.getByRole("radio", { name: "English" }).check();
    await page.reload();
    await expect(page.getByRole("heading", { name: "Appearance" })).toBeVisible();
  });
});
