import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { nodeProgram, outputOf } from "./commands.mjs";
import { ROOT } from "./paths.mjs";

const PACKAGE = join(ROOT, "node_modules", "electron");
const DOWNLOAD_LIMIT_MS = 10 * 60_000;

/**
 * The Electron program, if it is on this machine. Never downloads it, as `require("electron")` alone would.
 * @returns {string | undefined}
 */
export function installedElectron() {
  const record = join(PACKAGE, "path.txt");
  const downloaded = existsSync(record) && existsSync(join(PACKAGE, "dist", readFileSync(record, "utf8")));
  if (!downloaded && !process.env.ELECTRON_OVERRIDE_DIST_PATH) return undefined;
  const program = createRequire(import.meta.url)(PACKAGE);
  return existsSync(program) ? program : undefined;
}

/** The Electron program, downloaded if need be. */
export function obtainElectron() {
  if (!installedElectron() && !process.env.ELECTRON_OVERRIDE_DIST_PATH) {
    console.log("Downloading Electron...");
    outputOf(nodeProgram("electron", "install-electron"), { timeout: DOWNLOAD_LIMIT_MS });
  }
  return installedElectron();
}

export function hasDisplay() {
  if (process.platform === "linux") return Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
  return !process.env.SSH_CONNECTION;
}

/** Chromium refuses to run as root with its sandbox on. Everyone else keeps it. */
export const SANDBOX_FLAGS = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
