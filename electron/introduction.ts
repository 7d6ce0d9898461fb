import { dirname } from "node:path";
import { app } from "electron";

/** Tells the backend, through its environment, how this same app is started again. */
export function introduceApp(backend: string): void {
  const home = process.env.DESKHAND_HOME;
  const launch = [
    process.execPath,
    ...(process.defaultApp ? [app.getAppPath()] : []),
    // Whoever had to pass it once has to at every launch.
    ...process.argv.filter((argument) => argument === "--no-sandbox"),
    ...(home ? [`--home=${dirname(app.getPath("userData"))}`] : []),
  ];
  process.env.DESKHAND_APP = JSON.stringify({ launch, backend, packaged: !process.defaultApp });
}
