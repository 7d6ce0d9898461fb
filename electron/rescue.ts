import { execFile } from "node:child_process";
import { join } from "node:path";
import { BrowserWindow, dialog, type WebContents } from "electron";
import { say } from "./language.ts";
import { BACKEND_PROGRAM } from "./locations.ts";
import { homeFolder } from "./storage.ts";
import type { Supervisor } from "./supervisor.ts";

/** Runs `deskhand restore`, the one thing that works while the database cannot be opened. */
function restore(file: string): Promise<string | null> {
  const env = { ...process.env, DESKHAND_LANGUAGE: say("en", "zh") };
  return new Promise((resolve) => {
    execFile(BACKEND_PROGRAM, ["restore", file], { env, windowsHide: true }, (error, _output, said) =>
      resolve(error && (said.trim() || error.message)),
    );
  });
}

export async function restoreBackup(sender: WebContents, backend: Supervisor): Promise<string | null> {
  const window = BrowserWindow.fromWebContents(sender);
  if (!window || backend.state.status !== "failed") return null;
  const { filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: join(homeFolder(), "backups"),
    filters: [{ name: say("Deskhand backups", "Deskhand 备份"), extensions: ["zip"] }],
    properties: ["openFile"],
  });
  if (!filePaths[0]) return null;
  const refusal = await restore(filePaths[0]);
  if (!refusal) {
    void backend.start();
    // Nothing that the page remembers of the replaced data still holds.
    sender.reload();
  }
  return refusal;
}
