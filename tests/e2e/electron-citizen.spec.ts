import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type ElectronApplication, _electron as electron } from "@playwright/test";
import { ELECTRON_ARGS, expect, send, test } from "./support/desktop.ts";
import type { Scratch } from "./support/scratch.ts";

test.skip(process.platform !== "linux", "These stand in for a Linux desktop.");

const QUESTION = { calls: [{ name: "ask_user", arguments: { question: "Is <b> bold?" } }] };
const ENDLESS = { text: "Working", hang: true };

/** A virtual display has no session bus, so the answer to whether there is a tray is given here. */
function desktopWith(scratch: Scratch, { tray }: { tray: boolean }): Record<string, string> {
  const programs = join(scratch.root, "programs");
  mkdirSync(programs);
  writeFileSync(join(programs, "dbus-send"), `#!/bin/sh\necho boolean ${tray}\n`, { mode: 0o755 });
  return { PATH: programs + delimiter + scratch.env.PATH };
}

/** Records what the app hands to the parts of a desktop that Playwright cannot see. */
function watch(app: ElectronApplication) {
  return app.evaluateHandle(({ Notification, Tray, dialog }) => {
    const seen = { shown: [] as Electron.Notification[], tip: "", asked: [] as string[], answer: 1 };
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      seen.shown.push(this);
    };
    Tray.prototype.setToolTip = (tip) => {
      seen.tip = tip;
    };
    dialog.showMessageBox = async (...given: unknown[]) => {
      seen.asked.push((given.at(-1) as Electron.MessageBoxOptions).message);
      return { response: seen.answer, checkboxChecked: false };
    };
    return seen;
  });
}

/** Node drops the reply to an `evaluate` that interrupts a busy main process, though it has been carried out. */
function unlessLost(error: Error): void {
  if (!error.message.includes("garbage collected")) throw error;
}

const eventually = (read: () => unknown) => expect.poll(() => Promise.resolve(read()).catch(unlessLost));

const visible = (app: ElectronApplication) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((each) => each.isVisible()));

const closeWindow = (app: ElectronApplication) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close()).catch(unlessLost);

/** Once the menu has such an item. */
async function choose(app: ElectronApplication, label: string): Promise<void> {
  const click = () =>
    app.evaluate(({ Menu }, label) => {
      const items = Menu.getApplicationMenu()?.items.flatMap((menu) => menu.submenu?.items ?? []);
      const item = items?.find((each) => each.label === label);
      item?.click();
      return !!item;
    }, label);
  await eventually(click).toBe(true);
}

test("started at login, it works with no window, and a notification opens its conversation", async ({
  scratch,
  mockModel,
  electronPath,
}) => {
  const model = await mockModel([QUESTION]);
  const env = { ...scratch.env, ...model.env, ...desktopWith(scratch, { tray: true }) };
  const app = await electron.launch({
    executablePath: electronPath,
    args: [...ELECTRON_ARGS, "--hidden"],
    env,
  });
  try {
    await eventually(() => app.evaluate(({ Menu }) => !!Menu.getApplicationMenu())).toBe(true);
    const seen = await watch(app);
    await eventually(() => existsSync(join(scratch.home, "backend.json"))).toBe(true);
    const { url, token } = JSON.parse(readFileSync(join(scratch.home, "backend.json"), "utf8"));
    await fetch(`${url}/api/runs`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify({ prompt: "Ask me" }),
    });

    await eventually(() => seen.evaluate(({ tip }) => tip)).toContain("1 waiting for you");
    await eventually(() =>
      seen.evaluate(({ shown }) => shown.map(({ title, body }) => [title, body])),
    ).toEqual([["Ask me", "Is &lt;b&gt; bold?"]]);
    await eventually(() => visible(app)).toEqual([]);
    await seen.evaluate(({ shown }) => shown[0].emit("click")).catch(unlessLost);
    await expect((await app.firstWindow()).getByRole("main")).toContainText("Is <b> bold?");
  } finally {
    await app.close();
  }
});

test("closing hides the window and says so once, while the run keeps the machine awake", async ({
  scratch,
  mockModel,
  openApp,
  electronPath,
}) => {
  const { app, page } = await openApp({
    ...(await mockModel([ENDLESS])).env,
    ...desktopWith(scratch, { tray: true }),
  });
  const seen = await watch(app);
  const awake = () => app.evaluate(({ powerSaveBlocker }) => powerSaveBlocker.isStarted(0));
  await send(page, "Work");
  await eventually(awake).toBe(true);

  await closeWindow(app);
  await eventually(() => visible(app)).toEqual([false]);
  const again = spawn(electronPath, [...ELECTRON_ARGS, "--new-task"], { env: scratch.env, stdio: "ignore" });
  await once(again, "exit");
  await eventually(() => visible(app)).toEqual([true]);
  await expect(page.getByRole("button", { name: /^Folder:/ })).toBeEnabled();
  await expect(page.getByRole("textbox", { name: "Message" })).toBeFocused();
  await closeWindow(app);
  await eventually(() => visible(app)).toEqual([false]);
  await eventually(() => seen.evaluate(({ shown, tip }) => [shown.map(({ title }) => title), tip])).toEqual([
    ["Deskhand is still running"],
    "Deskhand · 1 running",
  ]);

  await page.evaluate(async () => {
    const [{ id }] = await (await fetch("/api/conversations")).json();
    await fetch(`/api/conversations/${id}/stop`, { method: "POST" });
  });
  await eventually(awake).toBe(false);
});

test("with no tray, closing asks before it interrupts a run, and the window comes back as it was", async ({
  scratch,
  mockModel,
  openApp,
}) => {
  const env = { ...(await mockModel([ENDLESS, ENDLESS])).env, ...desktopWith(scratch, { tray: false }) };
  const { app, page } = await openApp(env);
  const seen = await watch(app);
  await send(page, "Work");
  await eventually(() => seen.evaluate(({ tip }) => tip)).toContain("1 running");
  const place = { x: 40, y: 50, width: 560, height: 500 };
  const placeOf = (app: ElectronApplication) =>
    app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  await app
    .evaluate(({ BrowserWindow }, place) => BrowserWindow.getAllWindows()[0].setBounds(place), place)
    .catch(unlessLost);
  await eventually(() => placeOf(app)).toEqual(place);

  await closeWindow(app);
  await eventually(() => seen.evaluate(({ asked }) => asked)).toEqual([
    "1 task is still running. Quit anyway?",
  ]);
  await eventually(() => visible(app)).toEqual([true]);
  await seen.evaluate((seen) => Object.assign(seen, { answer: 0 })).catch(unlessLost);
  await Promise.all([
    app.waitForEvent("close"),
    closeWindow(app).catch(() => "it may end before it replies"),
  ]);

  const reopened = await openApp(env);
  await eventually(() => placeOf(reopened.app)).toEqual(place);
});

test("the Desktop page sets the shortcut, the login item and the command; menus follow the language", async ({
  scratch,
  mockModel,
  openApp,
}) => {
  const { app, page } = await openApp((await mockModel([])).env);
  const holds = (keys: string) =>
    app.evaluate(({ globalShortcut }, k) => globalShortcut.isRegistered(k), keys);
  await choose(app, "Settings…");
  await page.getByRole("button", { name: "Desktop", exact: true }).click();

  await app.evaluate(({ globalShortcut }) => globalShortcut.register("Control+Alt+T", () => {}));
  await page.getByRole("button", { name: "Change shortcut" }).click();
  await page.keyboard.press("Control+Alt+T");
  await expect(page.getByRole("alert")).toContainText("Ctrl+Alt+T is taken");
  await eventually(() => holds("Alt+Shift+Space")).toBe(true);
  await page.getByRole("button", { name: "Change shortcut" }).click();
  await page.keyboard.press("Control+Alt+D");
  await expect(page.getByText("Ctrl+Alt+D")).toBeVisible();
  await eventually(async () => [await holds("Control+Alt+D"), await holds("Alt+Shift+Space")]).toEqual([
    true,
    false,
  ]);

  await page.getByLabel("Start at login").click();
  const entry = join(scratch.env.HOME, ".config/autostart/deskhand-login.desktop");
  await eventually(() => existsSync(entry) && readFileSync(entry, "utf8")).toContain(
    `"--home=${scratch.home}"`,
  );
  await page.getByRole("button", { name: "Install command" }).click();
  await expect(page.getByText(/is not on your PATH/)).toBeVisible();
  const command = spawn(join(scratch.env.HOME, ".local/bin/deskhand"), ["list"], { env: scratch.env });
  expect(await once(command, "exit")).toEqual([0, null]);

  await page.getByRole("button", { name: "Appearance" }).click();
  await page.getByRole("radio", { name: "简体中文" }).check();
  await choose(app, "键盘快捷键");
  await expect(page.getByRole("dialog")).toBeVisible();
});
