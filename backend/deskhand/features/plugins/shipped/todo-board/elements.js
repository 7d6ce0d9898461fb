const ICONS = {
  back: "M10 4 6 8l4 4",
  forward: "m6 4 4 4-4 4",
  compose: "M2.5 3h11v8H6l-3.5 2.5z",
  edit: "m3 13 .5-3L11 2.5 13.5 5 6 12.5z",
  remove: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLInputElement>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Out of the tab order, since each has a key of its own on the card.
 * @type {(icon: keyof typeof ICONS, title: string, onclick: () => void) => HTMLButtonElement}
 */
export function iconButton(icon, title, onclick) {
  const innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  return element("button", { title, ariaLabel: title, tabIndex: -1, innerHTML, onclick });
}

/** @type {(event: KeyboardEvent) => boolean} */
export const submits = (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229;
