import type { Page } from "@playwright/test";
import type { Backend } from "./support/backend.ts";
import {
  answer,
  button,
  call,
  expect,
  expectAccessible,
  message,
  send,
  test,
  transcript,
} from "./support/browser.ts";
import { test as desktop, send as sendOnDesktop } from "./support/desktop.ts";

const palette = (page: Page) => page.getByRole("dialog", { name: "Search and actions" });
const field = (page: Page) => palette(page).getByRole("combobox", { name: "Search and actions" });
const options = (page: Page, group: string) =>
  palette(page).getByRole("group", { name: group }).getByRole("option");
const found = (page: Page) => transcript(page).locator("[aria-current=location]");

async function search(page: Page, query: string) {
  await page.keyboard.press("ControlOrMeta+k");
  await field(page).fill(query);
}

async function api({ url, token }: Backend, path: string, body?: object) {
  const response = await fetch(`${url}/api${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  expect(response.ok).toBe(true);
  return response.json();
}

async function say(backend: Backend, prompt: string, request: object = {}): Promise<string> {
  const { conversation } = await api(backend, "/runs", { prompt, ...request });
  const status = async () => (await api(backend, `/conversations/${conversation}`)).status;
  await expect.poll(status, { intervals: [20] }).toBe("done");
  return conversation;
}

test("a result opens its conversation at the message, however far back or folded away", async ({
  page,
  open,
}) => {
  const long = `${"A paragraph.\n\n".repeat(80)}最后是季度预算。\n\n${"Another.\n\n".repeat(80)}`;
  const steps = Array.from({ length: 150 }, (_, n) => call("glob", { pattern: `*.${n}` }));
  const { backend } = await open([
    { ...call("glob", { pattern: "*" }), text: "Looking for the zeppelin" },
    { text: long },
    ...steps,
    { text: "The end" },
  ]);
  await say(backend, "Go on", { conversation: await say(backend, "Begin") });

  await expect(message(page)).toBeFocused();
  await search(page, "预算");
  await expect(options(page, "Messages").locator("mark")).toHaveText(["预算"]);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(found(page).getByText("最后是季度预算。")).toBeInViewport();
  await expect(message(page)).toBeFocused();

  await search(page, "zeppel");
  await page.keyboard.press("Enter");
  await expect(found(page)).toHaveText("Looking for the zeppelin");
  await expect(found(page)).toBeInViewport();
  await expectAccessible(page);
});

test("results stay text, keep to a project, and say when there are none", async ({ page, open, scratch }) => {
  const hostile = "😀 <img src=x onerror=alert(1)> kiwi";
  const { backend } = await open([{ text: hostile }, { text: "A kiwi at work" }]);
  const project = await api(backend, "/projects", { folder: scratch.workspace, name: "Orchard" });
  await say(backend, "Outside");
  await say(backend, "Inside", { project: project.id });
  await page.reload();

  await button(page, "Search").click();
  await expect(options(page, "Recent")).toHaveCount(2);
  await field(page).fill("kiwi");
  await expect(options(page, "Messages").locator("mark")).toHaveText(["kiwi", "kiwi"]);
  await expect(palette(page)).toContainText(hostile);
  await page.getByRole("combobox", { name: "Search in" }).selectOption("Orchard");
  await expect(options(page, "Messages")).toHaveText([/A kiwi at work/]);
  await field(page).fill("kiwi pear");
  await expect(palette(page).getByRole("status")).toHaveText(/Try fewer/);
  await expectAccessible(page);
  await field(page).fill("a".repeat(501));
  await expect(palette(page).getByRole("alert")).toContainText("at most 500 characters");
  await page.keyboard.press("Escape");
  await expect(button(page, "Search")).toBeFocused();
});

test("the palette runs actions and opens pages, and Escape closes it without stopping a run", async ({
  page,
  open,
}) => {
  await open([{ text: "Thinking it over", hang: true }]);
  await send(page, "Take your time");
  await expect(button(page, "Stop")).toBeVisible();
  await search(page, "");
  await page.keyboard.press("ArrowDown");
  await expect(options(page, "Actions").first()).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("Escape");
  await expect(message(page)).toBeFocused();

  await search(page, "shortcuts");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Stop")).toBeVisible();
  await search(page, "inbox");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Inbox" })).toBeVisible();
});

test("no two actions share keys", async ({ page, open }) => {
  await open([]);
  await expect(message(page)).toBeFocused();
  await page.keyboard.press("ControlOrMeta+/");
  const sheet = page.getByRole("dialog", { name: "Keyboard shortcuts" });
  await expect(sheet).toContainText("Search and actions");
  const keys = await sheet.getByRole("definition").allTextContents();
  expect(keys).toEqual([...new Set(keys)]);
  await expectAccessible(page);
});

test("shortcuts work in another alphabet, and leave an input method and a shell their keys", async ({
  page,
  open,
}) => {
  await open([]);
  const press = (target: string, details: KeyboardEventInit) =>
    page.locator(target).evaluate((element, details) => {
      const event = { key: "k", code: "KeyK", ctrlKey: true, bubbles: true, cancelable: true, ...details };
      return element.dispatchEvent(new KeyboardEvent("keydown", event)) ? "left" : "taken";
    }, details);
  await expect(message(page)).toBeFocused();
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("div"), { className: "xterm" })),
  );
  expect(await press("body", { isComposing: true })).toBe("left");
  expect(await press(".xterm", {})).toBe("left");
  expect(await press("body", { key: "t" })).toBe("left");
  expect(await press("body", { key: "л" })).toBe("taken");
  await expect(palette(page)).toBeVisible();
});

desktop("the desktop app finds what was just said", async ({ openApp, mockModel }) => {
  const { page } = await openApp((await mockModel([{ text: "备份已完成" }])).env);
  await sendOnDesktop(page, "Back it up");
  await expect(answer(page)).toContainText("备份已完成");
  await search(page, "备份");
  await options(page, "Messages").click();
  await expect(found(page)).toContainText("备份已完成");
});
