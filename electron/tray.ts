import { execFile } from "node:child_process";
import { app, Menu, type NativeImage, nativeImage, Tray } from "electron";
import type { Counts } from "./activity.ts";
import { say } from "./language.ts";
import { newTask, order } from "./orders.ts";
import { drawTrayIcon, type Mood } from "./tray-icon.ts";
import { showWindow } from "./window.ts";

const MAC = process.platform === "darwin";
const POINTS = MAC ? 18 : process.platform === "win32" ? 16 : 32;

/** Electron makes an icon without complaint where nothing shows it, as on plain GNOME. */
export function hasTray(): Promise<boolean> {
  if (process.platform !== "linux") return Promise.resolve(true);
  const question = [
    "--session",
    "--print-reply",
    "--dest=org.freedesktop.DBus",
    "/org/freedesktop/DBus",
    "org.freedesktop.DBus.NameHasOwner",
    "string:org.kde.StatusNotifierWatcher",
  ];
  return new Promise((resolve) =>
    execFile("dbus-send", question, { timeout: 5000 }, (_error, reply) =>
      resolve(reply.includes("boolean true")),
    ),
  );
}

function icon(mood: Mood): NativeImage {
  const image = nativeImage.createEmpty();
  for (const scaleFactor of [1, 2]) {
    const size = POINTS * scaleFactor;
    const bitmap = nativeImage.createFromBitmap(drawTrayIcon(mood, size, MAC), { width: size, height: size });
    image.addRepresentation({ scaleFactor, buffer: bitmap.toPNG() });
  }
  image.setTemplateImage(MAC);
  return image;
}

const icons: Partial<Record<Mood, NativeImage>> = {};
let tray: Tray | undefined;

/** Shows the counts on the tray icon and the dock. */
export function showCounts({ running, waiting }: Counts, quit: () => void): void {
  const mood = waiting ? "waiting" : running ? "running" : "idle";
  icons[mood] ??= icon(mood);
  const image = icons[mood];
  const working = running
    ? say(`${running} running`, `${running} 个任务正在运行`)
    : say("Nothing is running", "没有正在运行的任务");
  const asking = say(`${waiting} waiting for you`, `${waiting} 个任务等你处理`);
  if (tray) tray.setImage(image);
  // On macOS a click opens the menu.
  else tray = new Tray(image).on("click", () => MAC || showWindow());
  tray.setToolTip(["Deskhand", working, ...(waiting ? [asking] : [])].join(" · "));
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: working, enabled: false },
      ...(waiting ? [{ label: asking, click: () => order({ page: "inbox" }) }] : []),
      { type: "separator" },
      { label: say("Open Deskhand", "打开 Deskhand"), click: () => showWindow() },
      { label: say("New Conversation", "新对话"), click: newTask },
      { type: "separator" },
      { label: say("Quit Deskhand", "退出 Deskhand"), click: quit },
    ]),
  );
  if (MAC) tray.setTitle(running + waiting ? String(running + waiting) : "", { fontType: "monospacedDigit" });
  app.setBadgeCount(waiting);
}
