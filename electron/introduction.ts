import { app } from "electron";
import { homeFolder } from "./storage.ts";

/** Tells the backend, through its environment, how this same app is started again. */
export function introduceApp(backend: string): void {
  const home = process.env.DESKHAND_HOME;
  const launch = [
    process.execPath,
    ...(process.defaultApp ? [app.getAppPath()] : []),
    // Whoever had to pass it once has to at every launch.
    ...process.argv.filter((argument) => argument === "--no-sandbox"),
    ...(home ? [`--home=${homeFolder()}`] : []),
  ];
  process.env.DESKHAND_APP = JSON.stringify({ launch, backend, packaged: !process.defaultApp });
}
