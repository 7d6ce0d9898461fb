export type Box = { x: number; y: number; width: number; height: number };

export const SMALLEST = { width: 400, height: 480 };
const USUAL = { width: 1200, height: 800 };

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(value, high));

function overlap(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

/** Where it was, moved wholly onto the display that shows most of it, or else amid the primary one. */
export function placeWindow(saved: Box | null, primary: Box, areas: Box[]): Box {
  const [home] = saved
    ? areas.filter((area) => overlap(saved, area) > 0).sort((a, b) => overlap(saved, b) - overlap(saved, a))
    : [];
  const area = home ?? primary;
  const width = clamp((saved ?? USUAL).width, SMALLEST.width, area.width);
  const height = clamp((saved ?? USUAL).height, SMALLEST.height, area.height);
  const amid = { x: area.x + (area.width - width) / 2, y: area.y + (area.height - height) / 2 };
  const { x, y } = saved && home ? saved : amid;
  return {
    x: clamp(Math.round(x), area.x, area.x + area.width - width),
    y: clamp(Math.round(y), area.y, area.y + area.height - height),
    width,
    height,
  };
}
