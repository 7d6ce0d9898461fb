import { join } from "node:path";
import { app } from "electron";

const root = app.getAppPath();
const frozen = join(process.resourcesPath, "backend");
const windows = process.platform === "win32";

// Not `app.isPackaged`, which goes by the program's name and so is true of any renamed runtime.
export const packaged = root.endsWith(".asar");

export const BACKEND_PROGRAM = join(
  packaged ? frozen : join(root, ".venv", windows ? "Scripts" : "bin"),
  windows ? "deskhand.exe" : "deskhand",
);

/** The backend's own copy, so that the package holds only one. */
export const WEB_APP = join(
  packaged ? join(frozen, "_internal") : join(root, "backend"),
  "deskhand",
  "server",
  "web",
);

export const PRELOAD = join(root, "dist", "electron", "preload.cjs");

/** Only a release build has it. */
export const UPDATE_FEED = join(process.resourcesPath, "app-update.yml");
