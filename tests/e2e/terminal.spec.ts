import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  answer,
  button,
  chooseFolder,
  expect,
  expectAccessible,
  message,
  send,
  test,
} from "./support/browser.ts";
import { test as desktop, send as sendOnDesktop } from "./support/desktop.ts";

const shown = (page: Page) => page.locator(".xterm-rows:visible");
const input = (page: Page) => page.locator("[role=tabpanel]:not([inert]) .xterm textarea");

async function enter(page: Page, line: string) {
  await page.keyboard.insertText(line);
  await page.keyboard.press("Enter");
}

async function openTerminal(page: Page, name = "Terminal") {
  await page.getByRole("button", { name: "New tab" }).click();
  await page.getByRole("menuitem", { name: "Terminal" }).click();
  await expect(page.getByRole("tab", { name, exact: true, selected: true })).toBeVisible();
  await expect(shown(page)).toContainText(/[$#] /);
  await expect(input(page)).toBeFocused();
}

async function toggleTerminal(page: Page) {
  await page.keyboard.press("Control+`");
  await expect(shown(page)).toContainText(/[$#] /);
  await expect(input(page)).toBeFocused();
}

test("keys go to the shell and its full-screen programs, and leave the run alone", async ({
  page,
  open,
  scratch,
}) => {
  await open([{ text: "Thinking it over", hang: true }]);
  await chooseFolder(page, scratch.workspace);
  await send(page, "Hello");
  await expect(button(page, "Stop")).toBeVisible();
  await toggleTerminal(page);

  await enter(page, "stty raw -echo; echo $((1+1))ready; head -c 4 >keys; stty sane");
  await expect(shown(page)).toContainText("2ready");
  for (const key of ["Escape", "Control+k", "Control+b", "Control+j"]) await page.keyboard.press(key);
  const read = (name: string) => {
    const path = join(scratch.workspace, name);
    return existsSync(path) && readFileSync(path, "utf8");
  };
  await expect.poll(() => read("keys")).toBe("\x1b\x0b\x02\n");
  await expect(button(page, "Stop")).toBeVisible();

  await enter(page, "clear; seq 500 | less");
  await expect(shown(page)).toContainText(/^1234/);
  await page.keyboard.press("Shift+G");
  await expect(shown(page)).toContainText("500(END)");
  await page.keyboard.press("q");

  await enter(page, "yes");
  await expect(shown(page)).toContainText(/^y{20}/);
  await page.keyboard.press("Control+c");
  await expect(shown(page)).toContainText(/[$#] /);
  await enter(page, "clear; echo 你好，世界 | tee greeting");
  await expect.poll(() => read("greeting")).toBe("你好，世界\n");
  await expect(shown(page)).toContainText("你好，世界");
  await expectAccessible(page);

  await page.keyboard.press("Control+`");
  await expect(shown(page)).toBeHidden();
  await expect(message(page)).toBeFocused();
});

test("a terminal comes back after a reload, restarts, and asks before ending a program", async ({
  page,
  open,
  serve,
}) => {
  const { backend, model } = await open([{ text: "Hi" }]);
  await send(page, "Hello");
  await expect(answer(page)).toContainText("Hi");
  await toggleTerminal(page);
  await enter(page, "kept=$((6*7)); printf '\\033[c'; read -rsd c; echo said-$kept");
  await expect(shown(page)).toContainText("said-42");
  await page.reload();
  await expect(shown(page)).toContainText("said-42");
  await expect(input(page)).not.toBeFocused();
  await shown(page).click({ force: true });
  await enter(page, "echo again-$kept");
  await expect(shown(page)).toContainText("again-42");
  await expect(shown(page)).not.toContainText(/not found|1;2c/);

  await openTerminal(page, "Terminal 2");
  await enter(page, "exit 3");
  await expect(page.getByText("The shell exited with code 3")).toBeVisible();
  await page.keyboard.press("x");
  await expect(page.getByText("The shell exited")).toBeHidden();
  await enter(page, "sh -c 'echo $((1+1))ready; exec sleep 600'");
  await expect(shown(page)).toContainText("2ready");
  const second = page.getByRole("tab", { name: "Terminal 2" });
  await second.click({ button: "middle" });
  await expect(page.getByRole("dialog")).toContainText("sleep");
  await button(page, "Cancel").click();
  await second.click({ button: "middle" });
  await button(page, "Close terminal").click();
  await expect(second).toBeHidden();

  await expect(shown(page)).toContainText("again-42");
  await backend.stop();
  await serve({ env: model.env, port: backend.port });
  await expect(shown(page)).not.toContainText("again-42");
  await shown(page).click({ force: true });
  await enter(page, "echo fresh-$((1+1))-$kept-");
  await expect(shown(page)).toContainText("fresh-2--");
});

desktop("on the desktop it copies, pastes and opens links outside", async ({ mockModel, openApp }) => {
  const { app, page } = await openApp((await mockModel([{ text: "Hi" }])).env);
  await app.evaluate(({ shell, clipboard }) => {
    clipboard.writeText("clear; echo word$((6*7)); echo http://127.0.0.1:1/page");
    shell.openExternal = async (address) => clipboard.writeText(`opened ${address}`);
  });
  const copied = () => app.evaluate(({ clipboard }) => clipboard.readText());
  await sendOnDesktop(page, "Hello");
  await expect(answer(page)).toContainText("Hi");
  await toggleTerminal(page);
  await page.keyboard.press("Control+Shift+V");
  await expect(shown(page)).toContainText("clear; echo");
  await page.keyboard.press("Enter");
  await shown(page).getByText("word42").dblclick({ force: true });
  await page.keyboard.press("Control+Shift+C");
  await expect.poll(copied).toBe("word42");

  const link = shown(page).getByText("/page");
  await link.hover({ force: true });
  await expect(page.locator(".xterm-cursor-pointer")).toBeVisible();
  await link.click({ force: true, modifiers: ["Control"] });
  await expect.poll(copied).toBe("opened http://127.0.0.1:1/page");
});
