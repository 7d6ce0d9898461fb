import { spawn } from "node:child_process";
import { unwatchFile, watchFile } from "node:fs";
import { app, dialog } from "electron";
import { say } from "./language.ts";
import { BACKEND_PROGRAM, packaged } from "./locations.ts";

const LOOK_EVERY_MS = 3000;

/** After `app.relaunch`, sudo and pkexec no longer work. The shell's input ends when this process does. */
export function startAgainAfterExit(): void {
  const flags = process.argv.slice(1).filter((flag) => !["--hidden", "--new-task"].includes(flag));
  spawn("/bin/sh", ["-c", 'read -r _; exec "$0" "$@"', process.execPath, ...flags], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
}

async function offerRestart(): Promise<void> {
  const { response } = await dialog.showMessageBox({
    type: "info",
    title: "Deskhand",
    message: say("Another version of Deskhand was installed.", "已安装另一个版本的 Deskhand。"),
    detail: say(
      "Some pages may not open until you restart. Running tasks go on afterwards; terminals and background jobs end.",
      "重启之前，部分页面可能无法打开。正在运行的任务会在重启后继续，终端和后台任务会结束。",
    ),
    buttons: [say("Restart now", "立即重启"), say("Later", "稍后")],
    // It may appear in the middle of typing.
    defaultId: 1,
    cancelId: 1,
  });
  if (response !== 0) return;
  startAgainAfterExit();
  app.quit();
}

/** A package manager replaces the files of a running app, which then mixes two versions. */
export function watchInstallation(): void {
  if (!packaged || process.platform !== "linux") return;
  watchFile(BACKEND_PROGRAM, { interval: LOOK_EVERY_MS, persistent: false }, (now, before) => {
    if (!now.ino || now.ino === before.ino) return;
    unwatchFile(BACKEND_PROGRAM);
    void offerRestart();
  });
}
