import { app, BrowserWindow } from "electron";
import { answer } from "./ipc.ts";
import type { Supervisor } from "./supervisor.ts";
import type { UpdateState } from "./update-bridge.ts";
import { UPDATE_CHANNELS } from "./update-channels.ts";
import { UpdateFlow } from "./update-flow.ts";

const FIRST_CHECK_MS = 30_000;
const CHECK_EVERY_MS = 60 * 60_000;

let flow: UpdateFlow | undefined;
let asked = false;

function tell(channel: string, state?: UpdateState): void {
  for (const window of BrowserWindow.getAllWindows()) window.webContents.send(channel, state);
}

/** The main process's half of `UpdateBridge`. It is called before the window opens, so it must be quick. */
export function serveUpdates(backend: Supervisor): void {
  const state = (): UpdateState => ({ ...updates.stage, version: app.getVersion() });
  const updates = new UpdateFlow(backend, () => tell(UPDATE_CHANNELS.changed, state()));
  flow = updates;
  answer(UPDATE_CHANNELS.state, state);
  answer(UPDATE_CHANNELS.check, () => updates.check());
  answer(UPDATE_CHANNELS.install, () => updates.install());
  answer(UPDATE_CHANNELS.postpone, () => updates.postpone());
  answer(UPDATE_CHANNELS.takeAsked, () => {
    const was = asked;
    asked = false;
    return was;
  });
  setTimeout(() => updates.check(), FIRST_CHECK_MS);
  setInterval(() => updates.check(), CHECK_EVERY_MS);
}

/** The menus call this, after opening the window. The page then shows how the check goes. */
export function checkForUpdates(): void {
  asked = true;
  tell(UPDATE_CHANNELS.asked);
  void flow?.check();
}
