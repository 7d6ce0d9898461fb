import { connect } from "deskhand";
import { element, Field } from "./elements.js";
import { Figure } from "./figure.js";
import { question, rows, title, WORDS } from "./words.js";

/**
 * @typedef {keyof typeof WORDS} Word
 * @typedef {{path?: string, type?: import("./plot.js").ChartType, query?: import("deskhand").TableQuery}} Choice
 */

const deskhand = await connect();
const say = (/** @type {Word} */ word) => deskhand.say(WORDS[word]);

let choice = /** @type {Choice} */ ((await deskhand.storage.get("choice")) ?? {});
/** @type {import("deskhand").FileInfo[] | undefined} */
let files;
/** @type {import("deskhand").TableSummary | undefined} */
let summary;
let problem = "";
let isReading = false;
let isStale = false;

/** @param {keyof import("deskhand").TableQuery} name */
const queryField = (name) =>
  new Field((value) => {
    const shown = { x: summary?.query.x, y: summary?.query.y ?? choice.query?.y };
    choose({ ...choice, query: { ...shown, ...choice.query, [name]: value || null } });
    read();
  });

const file = new Field((path) => {
  choose({ path });
  summary = undefined;
  read();
});
const fields = {
  type: new Field((type) => {
    choose({ ...choice, type: /** @type {Choice["type"]} */ (type) });
    draw();
  }),
  x: queryField("x"),
  period: queryField("period"),
  aggregate: queryField("aggregate"),
  y: queryField("y"),
  series: queryField("series"),
  decimal: queryField("decimal"),
};
const refresh = element("button", { onclick: () => look(true) });
const ask = element("button", {
  onclick: () =>
    summary && deskhand.composer.insert(deskhand.say(question(choice.path ?? "", summary.query))).catch(fail),
});
const controls = element(
  "div",
  { className: "controls" },
  ...Object.values(fields).map(({ label }) => label),
);
const figure = new Figure();
const message = element("p", { role: "status" });
const notes = element("footer");
document.body.append(
  element("header", {}, file.label, refresh, ask),
  element("main", {}, controls, figure.root, message),
  notes,
);

/** @param {Error} error */
function fail(error) {
  problem = error.message;
  summary = undefined;
  draw();
}

/** @param {Choice} chosen */
function choose(chosen) {
  choice = chosen;
  deskhand.storage.set("choice", choice).catch(fail);
}

/** One reading at a time: choices made meanwhile are answered together by the next. */
async function read() {
  isStale = true;
  problem = "";
  if (isReading) return;
  isReading = true;
  while (isStale && choice.path) {
    isStale = false;
    draw();
    const answer = await deskhand.files.summarize(choice.path, choice.query).catch((error) => error);
    if (isStale) continue;
    if (answer instanceof Error) fail(answer);
    else summary = answer;
  }
  isReading = false;
  draw();
}

/** @param {boolean} anyway Whether to read the chosen file even if it seems unchanged. */
async function look(anyway) {
  const found = await deskhand.files.list("*.[ct]sv").catch(fail);
  if (!found) return;
  const chosen = () => JSON.stringify(files?.find(({ path }) => path === choice.path));
  const before = chosen();
  files = found;
  if (!chosen()) {
    choice = { path: found.toSorted((a, b) => b.modified - a.modified)[0]?.path };
    summary = undefined;
  }
  if (anyway || chosen() !== before) await read();
  else draw();
}

/** @type {(...words: Word[]) => [string, string][]} */
const worded = (...words) => words.map((word) => [word, say(word)]);
/** @type {(names: string[]) => [string, string][]} */
const plain = (names) => names.map((name) => [name, name]);

/** @param {import("deskhand").TableSummary} summary */
function drawChart({ columns, query, labels, positions, series }) {
  const type = choice.type ?? (positions ? "line" : "bar");
  const names = plain(columns.map(({ name }) => name));
  const numbers = plain(columns.filter(({ kind }) => kind === "number").map(({ name }) => name));
  fields.type.show(say("type"), worded("bar", "stacked", "line", "dots"), type);
  fields.x.show(say("x"), names, query.x);
  fields.period.show(say("period"), worded("exact", "day", "month", "year"), query.period);
  const aggregates = numbers.length ? worded("sum", "mean", "median", "min", "max") : [];
  fields.aggregate.show(say("aggregate"), [...aggregates, ...worded("count")], query.aggregate);
  fields.y.show(say("y"), numbers, query.y);
  fields.series.show(say("series"), [["", say("none")], ...names], query.series ?? "");
  fields.decimal.show(say("decimal"), worded(".", ","), query.decimal);

  /** @param {string | null} name */
  const named = (name) =>
    !query.series ? (query.y ?? say("count")) : name === null ? say("other") : name || say("blank");
  const chart = {
    type,
    positions,
    labels: labels.map((label) => label || say("blank")),
    series: series.map(({ name, values }) => ({ name: named(name), values })),
  };
  figure.show(chart, deskhand.say(title(query)), say("keys"));
}

function draw() {
  file.show(say("file"), plain(files?.map(({ path }) => path) ?? []), files && choice.path);
  refresh.textContent = say("refresh");
  ask.textContent = say("ask");
  ask.disabled = !summary || isReading;
  controls.hidden = figure.root.hidden = !summary;
  figure.root.ariaBusy = String(isReading);
  message.className = problem && "bad";
  message.textContent = problem || (summary ? "" : say(files?.length === 0 ? "empty" : "loading"));
  const said = summary ? [rows(summary.rows), ...summary.notes] : [];
  notes.replaceChildren(...said.map((words) => element("div", {}, deskhand.say(words))));
  if (summary && !isReading) drawChart(summary);
}

draw();
deskhand.onLook(draw);
addEventListener("focus", () => look(false));
await look(true);
