import { BrowserWindow, dialog, ipcMain, type WebContents } from "electron";
import type { BackendState } from "./bridge.ts";
import { CHANNELS } from "./channels.ts";
import { isAppFrame } from "./origin.ts";
import type { Supervisor } from "./supervisor.ts";

function answer(channel: string, respond: (sender: WebContents) => unknown): void {
  ipcMain.handle(channel, (event) => {
    if (!isAppFrame(event.senderFrame)) throw new Error(`Only the app's own page may call ${channel}.`);
    return respond(event.sender);
  });
}

async function pickFolder(sender: WebContents): Promise<string | null> {
  const window = BrowserWindow.fromWebContents(sender);
  if (!window) return null;
  const choice = await dialog.showOpenDialog(window, { properties: ["openDirectory", "createDirectory"] });
  return choice.filePaths[0] ?? null;
}

/** The main process's half of the bridge. */
export function serveBridge(backend: Supervisor): void {
  answer(CHANNELS.pickFolder, pickFolder);
  answer(CHANNELS.backend, () => backend.state);
  answer(CHANNELS.restartBackend, () => {
    if (backend.state.status === "failed") void backend.start();
  });
  backend.on("change", (state: BackendState) => {
    for (const window of BrowserWindow.getAllWindows())
      window.webContents.send(CHANNELS.backendChanged, state);
  });
}
