import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { app } from "electron";

/** As in the backend's `Home.locate`, which cannot be asked this early. */
function defaultHome(): string {
  const { LOCALAPPDATA = "", XDG_DATA_HOME } = process.env;
  if (process.platform === "win32") return join(LOCALAPPDATA, "deskhand");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "deskhand");
  return join(XDG_DATA_HOME?.trim() || join(homedir(), ".local", "share"), "deskhand");
}

export const homeFolder = () => dirname(app.getPath("userData"));

/** Keeps Chromium's data in the home folder. The single-instance lock is there too: one app for each home. */
export function placeUserData(): void {
  // A login item cannot set a variable on every system.
  if (app.commandLine.hasSwitch("home")) process.env.DESKHAND_HOME = app.commandLine.getSwitchValue("home");
  const home = process.env.DESKHAND_HOME?.replace(/^~(?=$|[\\/])/, homedir);
  const folder = resolve(home || defaultHome(), "electron");
  try {
    // This may be what creates the home folder, which has to be private.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    app.setPath("userData", folder);
  } catch (error) {
    // The default folder still gives a window, in which the backend says what is wrong with its home.
    console.error(String(error));
  }
}
