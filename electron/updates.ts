import type { Supervisor } from "./supervisor.ts";

/** The main process's half of `UpdateBridge`. It is called before the window opens, so it must be quick. */
export function serveUpdates(_backend: Supervisor): void {}

/** The menus call this, after opening the window. */
export function checkForUpdates(): void {}
