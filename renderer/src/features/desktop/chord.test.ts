import { expect, test } from "vitest";
import { chordOf } from "./chord";

const NONE = { ctrlKey: false, altKey: false, shiftKey: false, metaKey: false };

test.each([
  [{ code: "KeyD", ctrlKey: true, altKey: true }, false, "Mod+Alt+D"],
  [{ code: "KeyD", ctrlKey: true, metaKey: true }, true, "Mod+Control+D"],
  [{ code: "Digit1", altKey: true, shiftKey: true }, false, "Alt+Shift+1"],
  [{ code: "Space", altKey: true }, true, "Alt+Space"],
  [{ code: "F9", ctrlKey: true }, false, "Mod+F9"],
])("%j is a shortcut", (press, mac, keys) => {
  expect(chordOf({ ...NONE, ...press }, mac)).toBe(keys);
});

test.each([
  { code: "KeyC", ctrlKey: true },
  { code: "Space" },
  { code: "Space", shiftKey: true },
  { code: "ShiftLeft", ctrlKey: true, shiftKey: true },
])("%j is left to other programs", (press) => {
  expect(chordOf({ ...NONE, ...press }, false)).toBeNull();
});
