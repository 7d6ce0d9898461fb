import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { app } from "electron";

/** Keeps Chromium's data under DESKHAND_HOME. The single-instance lock is there too: one app for each home. */
export function placeUserData(): void {
  // A login item cannot set a variable on every system.
  if (app.commandLine.hasSwitch("home")) process.env.DESKHAND_HOME = app.commandLine.getSwitchValue("home");
  const home = process.env.DESKHAND_HOME?.replace(/^~(?=$|[\\/])/, homedir);
  const folder = resolve(home || app.getPath("userData"), "electron");
  try {
    // This may be what creates the home folder, which has to be private.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    app.setPath("userData", folder);
  } catch (error) {
    // The default folder still gives a window, in which the backend says what is wrong with its home.
    console.error(String(error));
  }
}
