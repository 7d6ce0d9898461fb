import { join } from "node:path";
import { app } from "electron";

const root = app.getAppPath();

export const BACKEND_PROGRAM =
  process.platform === "win32"
    ? join(root, ".venv", "Scripts", "deskhand.exe")
    : join(root, ".venv", "bin", "deskhand");

export const WEB_APP = join(root, "backend", "deskhand", "server", "web");
export const PRELOAD = join(root, "dist", "electron", "preload.cjs");
