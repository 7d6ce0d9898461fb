import { globalShortcut } from "electron";
import { newTask } from "./orders.ts";

let held = "";

/** Takes these keys, or none, in place of the last. False, with nothing changed, if they cannot be had. */
export function holdShortcut(keys: string): boolean {
  const wanted = keys.replace("Mod+", "CommandOrControl+");
  if (wanted === held) return true;
  try {
    if (wanted && !globalShortcut.register(wanted, newTask)) return false;
  } catch {
    // Electron has no name for that key.
    return false;
  }
  if (held) globalShortcut.unregister(held);
  held = wanted;
  return true;
}
