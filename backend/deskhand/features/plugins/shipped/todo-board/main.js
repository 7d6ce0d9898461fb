import { connect } from "deskhand";
import { drag } from "./dragging.js";
import { element, iconButton, submits } from "./elements.js";
import { List } from "./list.js";
import { WORDS } from "./words.js";

/** @typedef {import("deskhand").TodoItem} Item */

const STATUSES = /** @type {const} */ (["pending", "active", "done"]);
const MOST_CARDS = 100;
const MOST_CHARACTERS = 500;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const deskhand = await connect();
const say = (/** @type {keyof typeof WORDS} */ name) => deskhand.say(WORDS[name]);
const list = new List(deskhand.todo, draw, fail);
/** @type {Map<Item, HTMLElement>} */
let cards = new Map();
/** A card that is being edited or dragged is not drawn anew under the user's hands. */
let isHeld = false;

const adding = element("input", { maxLength: MOST_CHARACTERS });
const news = element("p", { role: "status" });
const hint = element("p", { className: "hint" });
const columns = STATUSES.map((status) => {
  const [heading, cards] = [element("h2"), element("ul")];
  return { status, heading, cards, section: element("section", {}, heading, cards) };
});
const board = element("main", {}, ...columns.map(({ section }) => section));
document.body.append(element("header", {}, adding), board, element("footer", {}, news, hint));

/** @param {Error} error */
function fail(error) {
  news.replaceChildren(element("span", { className: "bad" }, error.message));
}

/** @type {(item: Item, place: number) => void} */
function put(item, place) {
  list.put(item, place);
  cards.get(item)?.focus();
  news.replaceChildren(element("span", { className: "spoken" }, `${say(item.status)}: ${item.text}`));
}

/** @type {(item: Item, right: number, down: number) => Item | undefined} */
function neighbour(item, right, down) {
  const row = list.column(item.status).indexOf(item);
  if (down) return list.column(item.status)[row + down];
  const beside = (/** @type {number} */ steps) =>
    list.column(STATUSES[STATUSES.indexOf(item.status) + steps]);
  const column = beside(right).length ? beside(right) : beside(2 * right);
  return column[row] ?? column.at(-1);
}

/** @type {(item: Item, right: number, down: number) => void} */
function move(item, right, down) {
  const status = STATUSES[STATUSES.indexOf(item.status) + right];
  const other = down ? neighbour(item, 0, down) : item;
  if (status && other) put(Object.assign(item, { status }), list.items.indexOf(other));
}

/** @param {Item} item */
function remove(item) {
  const place = list.items.indexOf(item);
  const next = neighbour(item, 0, 1) ?? neighbour(item, 0, -1);
  list.save(list.without(item));
  const undo = element("button", { className: "undo", onclick: () => put(item, place) }, say("undo"));
  news.replaceChildren(element("span", {}, say("removed") + item.text), undo);
  ((next && cards.get(next)) ?? undo).focus();
}

/** @type {(item: Item, card: HTMLElement) => void} */
function edit(item, card) {
  if (isHeld) return;
  isHeld = true;
  const maxLength = Math.max(MOST_CHARACTERS, item.text.length);
  const field = element("textarea", { value: item.text, ariaLabel: say("text"), maxLength });
  /** @param {string} text */
  function finish(text) {
    field.onblur = null;
    isHeld = false;
    if (!text || text === item.text) return draw();
    // What was typed is kept even if the agent has dropped the card meanwhile.
    const place = list.items.indexOf(item);
    list.put(Object.assign(item, { text }), place < 0 ? list.items.length : place);
  }
  const typed = () => field.value.replace(/\s+/g, " ").trim();
  field.onblur = () => finish(typed());
  field.onkeydown = (event) => {
    if (!submits(event) && (event.key !== "Escape" || event.isComposing)) return;
    event.preventDefault();
    finish(event.key === "Enter" ? typed() : "");
  };
  card.replaceChildren(field);
  field.focus();
  field.select();
}

/** @type {(item: Item, column?: HTMLElement, before?: HTMLElement) => void} */
function drop(item, column, before) {
  isHeld = false;
  const status = columns.find(({ section }) => section === column)?.status;
  if (!status || !list.items.includes(item)) return draw();
  const others = list.without(item);
  const next = others.findIndex((other) => cards.get(other) === before);
  const afterLast = others.findLastIndex((other) => other.status === status) + 1;
  put(Object.assign(item, { status }), before && next >= 0 ? next : afterLast || list.items.indexOf(item));
}

/** @param {Item} item */
function cardOf(item) {
  const actions = {
    back: () => move(item, -1, 0),
    forward: () => move(item, 1, 0),
    compose: () => void deskhand.composer.insert(item.text).catch(fail),
    edit: () => edit(item, card),
    remove: () => remove(item),
  };
  const names = /** @type {(keyof typeof actions)[]} */ (Object.keys(actions));
  const unfit = { pending: "back", active: "", done: "forward" }[item.status];
  const buttons = names
    .filter((name) => name !== unfit)
    .map((name) => iconButton(name, say(name), actions[name]));
  const card = element("li", { tabIndex: 0, ariaLabel: item.text });
  card.append(element("span", {}, item.text), element("div", { className: "actions" }, ...buttons));
  const isOnCard = (/** @type {Event} */ { target }) =>
    target instanceof Element && !target.closest("button, textarea");
  card.ondblclick = (event) => isOnCard(event) && actions.edit();
  card.onpointerdown = (event) => {
    if (event.button || isHeld || !isOnCard(event)) return;
    isHeld = true;
    drag(event, card, (column, before) => drop(item, column, before));
  };
  card.onkeydown = (event) => {
    if (event.target !== card || isHeld || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) move(item, ...arrow);
    else if (arrow) cards.get(neighbour(item, ...arrow) ?? item)?.focus();
    else if (event.key === "Enter") actions.edit();
    else if (event.key === "Delete" || event.key === "Backspace") actions.remove();
    else if (event.key.toLowerCase() === "m") actions.compose();
    else return;
    event.preventDefault();
  };
  return card;
}

let drawn = "";

function draw() {
  if (isHeld) return;
  const state = JSON.stringify([deskhand.look.language, list.items]);
  const isSame = state === drawn && list.items.every((item) => cards.has(item));
  if (isSame && !board.querySelector("textarea")) return;
  drawn = state;
  const focused = document.hasFocus() && [...cards].find(([, card]) => card.matches(":focus-within"));
  cards = new Map(list.items.map((item) => [item, cardOf(item)]));
  for (const column of columns) {
    const shown = list.column(column.status).flatMap((item) => cards.get(item) ?? []);
    column.section.className = column.status;
    column.section.ariaLabel = say(column.status);
    column.heading.replaceChildren(say(column.status), element("span", {}, String(shown.length)));
    column.cards.replaceChildren(...shown);
  }
  adding.ariaLabel = adding.placeholder = say("add");
  hint.textContent = say(list.items.length ? "keys" : "empty");
  document.body.className = "ready";
  if (focused) cards.get(focused[0])?.focus({ preventScroll: true });
}

adding.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  const text = adding.value.trim();
  if (!submits(event) || !text) return;
  if (list.items.length >= MOST_CARDS) return fail(new Error(say("full")));
  adding.value = "";
  list.save([...list.items, { text, status: "pending" }]);
};
deskhand.onLook(draw);
