// The app's mark, a desk, with what is going on above it. Drawn here because Electron cannot read SVG.

export type Mood = "idle" | "running" | "waiting";
type Stroke = [x1: number, y1: number, x2: number, y2: number, radius: number];

const GRID = 32;
const DESK: Stroke[] = [
  [6.5, 19, 25.5, 19, 1.4],
  [10, 19, 10, 26, 1.4],
  [22, 19, 22, 26, 1.4],
];
const ABOVE: Record<Mood, Stroke[]> = {
  idle: [
    [11.5, 10.5, 14.7, 13.7, 1.4],
    [14.7, 13.7, 21, 6.8, 1.4],
  ],
  running: [9.5, 16, 22.5].map((x) => [x, 11, x, 11, 2.2]),
  waiting: [
    [16, 4.8, 16, 9, 1.6],
    [16, 14, 16, 14, 1.8],
  ],
};
const BLUE = [0xc9, 0x56, 0x35];
const AMBER = [0x0a, 0x6a, 0xc2];

/** How far a point is outside a stroke. */
function distance(x: number, y: number, [x1, y1, x2, y2, radius]: Stroke): number {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = Math.max(0, Math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - x1 - along * dx, y - y1 - along * dy) - radius;
}

function distanceToTile(x: number, y: number): number {
  return Math.hypot(Math.max(Math.abs(x - 16) - 8, 0), Math.max(Math.abs(y - 16) - 8, 0)) - 8;
}

/**
 * Premultiplied BGRA. A template is black on nothing, for macOS to tint. Other systems do not say whether
 * their panel is light or dark, so they get white on a tile that shows on both.
 */
export function drawTrayIcon(mood: Mood, size: number, template: boolean): Buffer {
  const pixels = Buffer.alloc(size * size * 4);
  const strokes = [...DESK, ...ABOVE[mood]];
  const step = GRID / size;
  const cover = (outside: number) => Math.max(0, Math.min(1, 0.5 - outside / step));
  for (let at = 0; at < size * size; at++) {
    const [x, y] = [((at % size) + 0.5) * step, (Math.floor(at / size) + 0.5) * step];
    const ink = cover(Math.min(...strokes.map((stroke) => distance(x, y, stroke))));
    const tile = cover(distanceToTile(x, y));
    const colour = (mood === "waiting" ? AMBER : BLUE).map((part) => (part + (255 - part) * ink) * tile);
    pixels.set(template ? [0, 0, 0, 255 * ink] : [...colour, 255 * tile], at * 4);
  }
  return pixels;
}
