import { expect, test, vi } from "vitest";

vi.stubGlobal("navigator", { platform: "" });
const { keyNames } = await import("./keyNames");

test.each([
  ["Mod+Shift+E", "Ctrl Shift E", "⇧ ⌘ E"],
  ["Control+`", "Ctrl `", "⌃ `"],
  ["Mod+Alt+ArrowLeft", "Ctrl Alt ←", "⌥ ⌘ ←"],
  ["Alt+KeyW", "Alt W", "⌥ W"],
  ["Mod+-", "Ctrl -", "⌘ -"],
])("%s is named as each platform's keyboard has it", (keys, pc, mac) => {
  expect(keyNames(keys, false).join(" ")).toBe(pc);
  expect(keyNames(keys, true).join(" ")).toBe(mac);
});
