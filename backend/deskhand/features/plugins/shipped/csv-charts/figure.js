import { element } from "./elements.js";
import { plot } from "./plot.js";

/** @type {(order: number, ...children: (Node | string)[]) => HTMLElement} */
const keyed = (order, ...children) => element("div", { className: `key series-${order}` }, ...children);

/** A chart with its legend, which shows the values under the pointer or the arrow keys. */
export class Figure {
  /** @type {import("./plot.js").Chart | undefined} */
  #chart;
  /** @type {number[]} */
  #middles = [];
  #index = 0;
  #caption = element("h1");
  #legend = element("div", { className: "legend" });
  #drawing = element("div", { className: "drawing" });
  #rule = element("div", { className: "rule", hidden: true });
  #tip = element("div", { className: "tip", role: "status" });
  #area = element("div", { className: "area", tabIndex: 0, role: "group" });
  root = element("figure", { hidden: true }, this.#caption, this.#legend, this.#area);

  constructor() {
    const area = this.#area;
    area.append(this.#rule, this.#drawing, this.#tip);
    new ResizeObserver(() => this.#draw()).observe(area);
    area.onpointermove = area.onpointerdown = ({ clientX }) => {
      const x = clientX - area.getBoundingClientRect().left;
      const distances = this.#middles.map((middle) => Math.abs(middle - x));
      this.#point(distances.indexOf(Math.min(...distances)));
    };
    area.onfocus = () => this.#point(this.#index);
    area.onpointerleave = area.onblur = () => this.#leave();
    area.onkeydown = (event) => {
      /** @type {Record<string, number>} */
      const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
      const step = steps[event.key];
      if (event.key === "Escape") this.#leave();
      if (!step) return;
      event.preventDefault();
      this.#point(this.#index + step);
    };
  }

  /** @type {(chart: import("./plot.js").Chart, title: string, help: string) => void} */
  show(chart, title, help) {
    this.#chart = chart;
    this.#caption.textContent = this.#area.ariaLabel = title;
    this.#area.ariaDescription = help;
    const keys = chart.series.map(({ name }, order) => keyed(order, element("span", {}, name)));
    this.#legend.replaceChildren(...(keys.length > 1 ? keys : []));
    this.root.hidden = false;
    this.#draw();
  }

  #draw() {
    const { clientWidth, clientHeight } = this.#area;
    if (!this.#chart || !clientWidth) return;
    const { svg, middles } = plot(this.#chart, clientWidth, clientHeight);
    this.#middles = middles;
    this.#drawing.replaceChildren(svg);
    if (!this.#rule.hidden) this.#point(this.#index);
  }

  /** @param {number} wanted */
  #point(wanted) {
    this.#index = Math.max(0, Math.min(wanted, this.#middles.length - 1));
    const middle = this.#middles[this.#index];
    if (!this.#chart || middle === undefined) return;
    const { format } = new Intl.NumberFormat(document.documentElement.lang, {
      maximumFractionDigits: 3,
      maximumSignificantDigits: 4,
      roundingPriority: "morePrecision",
    });
    const lines = this.#chart.series.map(({ name, values }, order) => {
      const value = values[this.#index] ?? null;
      return keyed(order, element("span", {}, name), element("b", {}, value === null ? "–" : format(value)));
    });
    this.#tip.replaceChildren(element("strong", {}, this.#chart.labels[this.#index] ?? ""), ...lines);
    const [width, room] = [this.#tip.offsetWidth, this.#area.clientWidth];
    this.#tip.style.left = `${Math.max(0, middle + 12 + width > room ? middle - 12 - width : middle + 12)}px`;
    this.#rule.style.left = `${middle}px`;
    this.#rule.hidden = false;
  }

  #leave() {
    this.#tip.replaceChildren();
    this.#rule.hidden = true;
  }
}
