import { app, autoUpdater, type BrowserWindow, dialog } from "electron";
import { say } from "./language.ts";
import { notify } from "./notifications.ts";
import { remember, remembered } from "./remembered.ts";
import { hasTray } from "./tray.ts";
import { showWindow } from "./window.ts";

function hide(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  // On macOS, a window that is hidden in full screen leaves a black one behind.
  if (window.isFullScreen()) window.once("leave-full-screen", () => window.hide()).setFullScreen(false);
  else window.hide();
}

function tellOfTray(): void {
  if (remembered().toldOfTray) return;
  remember({ toldOfTray: true });
  const body = say(
    "Work goes on in the background. To quit, use its icon in the tray.",
    "任务会在后台继续。如需退出，请使用托盘图标。",
  );
  notify("tray", say("Deskhand is still running", "Deskhand 仍在运行"), body, showWindow);
}

function warning(running: number) {
  const tasks = running === 1 ? "1 task is" : `${running} tasks are`;
  return {
    type: "question" as const,
    title: "Deskhand",
    message: say(`${tasks} still running. Quit anyway?`, `还有 ${running} 个任务正在运行，仍要退出吗？`),
    detail: say(
      "Quitting interrupts the work and ends its commands. It goes on by itself if you open Deskhand within 15 minutes; after that, it waits for you to continue it.",
      "退出会中断任务并结束其命令。15 分钟内再次打开 Deskhand，任务会自动继续；超过 15 分钟则需要你手动继续。",
    ),
    buttons: [say("Quit", "退出"), say("Cancel", "取消")],
    defaultId: 1,
    cancelId: 1,
  };
}

/**
 * Decides what closing the window does, and returns the user's way to quit, which asks first if runs are
 * at work. An update, a signal or the end of the session quits without asking.
 */
export function governLeaving(running: () => number): () => Promise<void> {
  let quitting = false;
  let asking = false;
  app.on("before-quit", () => (quitting = true));
  autoUpdater.on("before-quit-for-update", () => (quitting = true));

  async function quit(): Promise<void> {
    if (asking) return;
    asking = true;
    const stays = running() > 0 && (await dialog.showMessageBox(showWindow(), warning(running()))).response;
    asking = false;
    if (!stays) app.quit();
  }

  async function close(window: BrowserWindow): Promise<void> {
    if (process.platform === "darwin") return hide(window);
    if (!remembered().closeToTray || !(await hasTray())) return quit();
    hide(window);
    tellOfTray();
  }

  app.on("browser-window-created", (_event, window) =>
    window.on("close", (event) => {
      if (quitting) return;
      event.preventDefault();
      void close(window);
    }),
  );
  return quit;
}
