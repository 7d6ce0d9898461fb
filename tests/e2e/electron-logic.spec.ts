import { expect, test } from "@playwright/test";
import { revised, UNTOUCHED } from "../../electron/memory.ts";
import { placeWindow } from "../../electron/placement.ts";
import { drawTrayIcon } from "../../electron/tray-icon.ts";

const LAPTOP = { x: 0, y: 25, width: 1440, height: 875 };
const MONITOR = { x: -2560, y: 0, width: 2560, height: 1440 };

test("a window opens where it was, or wholly on a display that is still there", () => {
  const onMonitor = { x: -2400, y: 100, width: 2000, height: 700 };
  expect(placeWindow(onMonitor, LAPTOP, [LAPTOP, MONITOR])).toEqual(onMonitor);
  expect(placeWindow(onMonitor, LAPTOP, [LAPTOP])).toEqual({ x: 0, y: 113, width: 1440, height: 700 });
  const overhanging = { x: 1400, y: -300, width: 600, height: 500 };
  expect(placeWindow(overhanging, LAPTOP, [MONITOR, LAPTOP])).toEqual({ ...overhanging, x: 840, y: 25 });
  expect(placeWindow(null, LAPTOP, [MONITOR, LAPTOP])).toEqual({ x: 120, y: 63, width: 1200, height: 800 });
  const speck = { x: 9, y: 99, width: 0, height: -5 };
  expect(placeWindow(speck, LAPTOP, [LAPTOP])).toMatchObject({ width: 400, height: 480 });
});

test("of a damaged memory, what makes sense is kept", () => {
  const damaged = { theme: "pink", bounds: { x: 1 }, notify: false, shortcut: 7, extra: true };
  expect(revised(UNTOUCHED, damaged)).toEqual({ ...UNTOUCHED, notify: false });
  expect(revised(UNTOUCHED, null)).toEqual(UNTOUCHED);
});

test("the tray's states differ in shape, and a template has no colour", () => {
  const icons = (["idle", "running", "waiting"] as const).map((mood) => drawTrayIcon(mood, 18, true));
  expect(new Set(icons.map((icon) => icon.toString("hex"))).size).toBe(3);
  for (const icon of icons) expect(icon.every((value, at) => at % 4 === 3 || value === 0)).toBe(true);
});
