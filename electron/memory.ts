import type { Appearance, Habits } from "./bridge.ts";
import type { Box } from "./placement.ts";

/** All that the main process keeps between launches. */
export type Memory = Habits & {
  theme: Appearance["theme"];
  bounds: Box | null;
  maximized: boolean;
  toldOfTray: boolean;
};

export const UNTOUCHED: Memory = {
  language: null,
  closeToTray: true,
  notify: true,
  keepAwake: true,
  shortcut: "Alt+Shift+Space",
  theme: "system",
  bounds: null,
  maximized: false,
  toldOfTray: false,
};

const isBoolean = (value: unknown) => typeof value === "boolean";

const SOUND: Record<keyof Memory, (value: unknown) => boolean> = {
  language: (value) => value === "en" || value === "zh",
  closeToTray: isBoolean,
  notify: isBoolean,
  keepAwake: isBoolean,
  shortcut: (value) => typeof value === "string" && value.length < 64,
  theme: (value) => value === "system" || value === "light" || value === "dark",
  bounds: (value) => ["x", "y", "width", "height"].every((side) => Number.isInteger(Object(value)[side])),
  maximized: isBoolean,
  toldOfTray: isBoolean,
};

/** Takes the changes that make sense, whether they come from the page or from a damaged file. */
export function revised(memory: Memory, changes: unknown): Memory {
  const offered = Object(changes);
  const taken = Object.entries(SOUND).filter(([name, isSound]) => isSound(offered[name]));
  return { ...memory, ...Object.fromEntries(taken.map(([name]) => [name, offered[name]])) };
}
