import { realpath } from "node:fs/promises";
import { isAbsolute } from "node:path";
import { BrowserWindow, dialog, ipcMain, shell, type WebContents } from "electron";
import { setAppearance } from "./appearance.ts";
import type { BackendState } from "./bridge.ts";
import { CHANNELS } from "./channels.ts";
import { isAppFrame } from "./origin.ts";
import { restoreBackup } from "./rescue.ts";
import type { Supervisor } from "./supervisor.ts";

export function answer(channel: string, respond: (sender: WebContents, argument: unknown) => unknown): void {
  ipcMain.handle(channel, (event, argument) => {
    if (!isAppFrame(event.senderFrame)) throw new Error(`Only the app's own page may call ${channel}.`);
    return respond(event.sender, argument);
  });
}

async function pickFolder(sender: WebContents): Promise<string | null> {
  const window = BrowserWindow.fromWebContents(sender);
  if (!window) return null;
  const choice = await dialog.showOpenDialog(window, { properties: ["openDirectory", "createDirectory"] });
  // As the backend will name it, so that what was granted for the folder is recognised.
  return choice.filePaths[0] ? realpath(choice.filePaths[0]) : null;
}

/** The agent wrote the file, so opening it could start a program. */
function reveal(_sender: WebContents, path: unknown): void {
  if (typeof path === "string" && isAbsolute(path)) shell.showItemInFolder(path);
}

/** The main process's half of the bridge. */
export function serveBridge(backend: Supervisor): void {
  answer(CHANNELS.pickFolder, pickFolder);
  answer(CHANNELS.reveal, reveal);
  answer(CHANNELS.setAppearance, setAppearance);
  answer(CHANNELS.backend, () => backend.state);
  answer(CHANNELS.restartBackend, () => {
    if (backend.state.status === "failed") void backend.start();
  });
  answer(CHANNELS.restoreBackup, (sender) => restoreBackup(sender, backend));
  backend.on("change", (state: BackendState) => {
    for (const window of BrowserWindow.getAllWindows())
      window.webContents.send(CHANNELS.backendChanged, state);
  });
}
