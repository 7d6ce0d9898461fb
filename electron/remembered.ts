import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { app } from "electron";
import { type Memory, revised, UNTOUCHED } from "./memory.ts";

// The page remembers its theme and language too, but the window and the tray come before it can say.
const file = () => join(app.getPath("userData"), "desktop.json");

let memory: Memory | undefined;

export function remembered(): Memory {
  try {
    memory ??= revised(UNTOUCHED, JSON.parse(readFileSync(file(), "utf8")));
  } catch {
    memory = UNTOUCHED;
  }
  return memory;
}

export function remember(changes: Partial<Memory>): void {
  const before = JSON.stringify(remembered());
  memory = revised(remembered(), changes);
  if (JSON.stringify(memory) === before) return;
  try {
    writeFileSync(`${file()}.new`, JSON.stringify(memory));
    renameSync(`${file()}.new`, file());
  } catch (error) {
    console.error(String(error));
  }
}
