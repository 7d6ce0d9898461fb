import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const WINDOWS = process.platform === "win32";
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const VENV = join(ROOT, ".venv");

/** @param {string} name */
export function venvProgram(name) {
  return WINDOWS ? join(VENV, "Scripts", `${name}.exe`) : join(VENV, "bin", name);
}
