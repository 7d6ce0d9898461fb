import { shape } from "./elements.js";

/**
 * @typedef {"bar" | "stacked" | "line" | "dots"} ChartType
 * @typedef {{name: string, values: (number | null)[]}} Series
 * @typedef {{type: ChartType, labels: string[], positions: number[] | null, series: Series[]}} Chart
 */

const MARGIN = { top: 12, right: 12, bottom: 28 };
const WIDEST_BAND = 72;
const WIDEST_LABEL = 120;
const MOST_MARKED = 60;
const ruler = document.createElement("canvas").getContext("2d");

/** @param {string} text */
const widthOf = (text) => ruler?.measureText(text).width ?? 0;

/** @type {(text: string, room: number) => string} */
function shortened(text, room) {
  if (widthOf(text) <= room) return text;
  const characters = [...text].slice(0, 40);
  while (characters.length > 1 && widthOf(`${characters.join("")}…`) > room) characters.pop();
  return `${characters.join("")}…`;
}

/** @type {(least: number, most: number) => number[]} */
function roundTicks(least, most) {
  // A range too fine for floating point is drawn as if it were none.
  const span = most - least > Math.abs(most) * 1e-9 ? most - least : Math.abs(most) || 1;
  const power = 10 ** Math.floor(Math.log10(span / 5));
  const step = power * ([1, 2, 5].find((times) => times * power >= span / 5) ?? 10);
  const first = Math.floor(least / step);
  const length = Math.max(2, Math.ceil(most / step) - first + 1);
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/**
 * Where each value's mark starts and ends. Stacks grow up and down from zero.
 * @param {Chart} chart
 */
function spansOf({ type, series }) {
  const [above, below] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  return series.map(({ values }) =>
    values.map((value, index) => {
      if (value === null) return null;
      const stack = value < 0 ? below : above;
      const from = type === "stacked" ? (stack[index] ?? 0) : 0;
      stack[index] = from + value;
      return { from, to: from + value };
    }),
  );
}

/**
 * Gives the drawing, and the middle of each group across it.
 * @type {(chart: Chart, width: number, height: number) => {svg: SVGElement, middles: number[]}}
 */
export function plot(chart, width, height) {
  const { type, labels, positions } = chart;
  if (ruler) ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  const hasBars = type === "bar" || type === "stacked";
  const spans = spansOf(chart);
  const ends = spans.flat().flatMap((span) => span?.to ?? []);
  if (hasBars || !ends.length) ends.push(0);
  const ticks = roundTicks(Math.min(...ends), Math.max(...ends));
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const notation = Math.max(high, -low) >= 1e15 ? "scientific" : high - low >= 1e4 ? "compact" : "standard";
  const { format } = new Intl.NumberFormat(document.documentElement.lang, {
    notation,
    maximumSignificantDigits: 12,
  });

  const left = Math.max(...ticks.map((tick) => widthOf(format(tick)))) + 12;
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const y = (/** @type {number} */ value) => bottom - ((value - low) / (high - low)) * (bottom - MARGIN.top);
  const band = (right - left) / labels.length;
  const [first = 0, last = 0] = [positions?.[0], positions?.at(-1)];
  const middles =
    positions && !hasBars && last > first
      ? positions.map((place) => left + 16 + ((place - first) / (last - first)) * (right - left - 32))
      : labels.map((_, index) => left + band * (index + 0.5));

  const svg = shape("svg", { width, height, "aria-hidden": "true" });
  for (const tick of ticks)
    svg.append(
      shape("path", { class: tick ? "grid" : "zero", d: `M${left} ${Math.round(y(tick)) + 0.5}H${right}` }),
      shape("text", { x: left - 8, y: y(tick) + 4, "text-anchor": "end" }, format(tick)),
    );

  let free = 0;
  middles.forEach((middle, index) => {
    if (middle < free) return;
    const text = shortened(labels[index] ?? "", !positions && band >= 44 ? band - 8 : WIDEST_LABEL);
    const half = widthOf(text) / 2;
    const x = Math.min(Math.max(middle, half), width - half);
    if (x - half < free) return;
    free = x + half + (positions ? 16 : 6);
    svg.append(shape("text", { x, y: bottom + 18, "text-anchor": "middle" }, text));
  });

  const group = Math.min(band * 0.76, WIDEST_BAND * (type === "bar" ? Math.sqrt(spans.length) : 1));
  const thickness = type === "bar" ? group / spans.length : group;
  spans.forEach((line, order) => {
    const layer = shape("g", { class: `series-${order}` });
    const points = line.flatMap((span, index) => (span ? { ...span, x: middles[index] ?? 0 } : []));
    if (type === "line" && points.length)
      layer.append(shape("path", { d: `M${points.map(({ x, to }) => `${x} ${y(to)}`).join("L")}` }));
    for (const { x, from, to } of points) {
      if (hasBars)
        layer.append(
          shape("rect", {
            x: x - group / 2 + (type === "bar" ? order * thickness : 0),
            y: Math.min(y(from), y(to)),
            width: thickness > 6 ? thickness - 1 : thickness,
            height: Math.abs(y(from) - y(to)),
            rx: type === "bar" ? 2 : 0,
          }),
        );
      else if (type === "dots" || points.length <= MOST_MARKED)
        layer.append(shape("circle", { cx: x, cy: y(to), r: 3 }));
    }
    svg.append(layer);
  });
  return { svg, middles };
}
