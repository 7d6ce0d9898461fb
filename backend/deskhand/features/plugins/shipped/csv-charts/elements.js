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

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => SVGElement} */
export function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** A labelled list that stays in the page while its choices change, and so keeps the focus. */
export class Field {
  #name = element("span");
  #shown = "";
  select = element("select");
  label = element("label", { hidden: true }, this.#name, this.select);

  /** @param {(value: string) => void} chosen */
  constructor(chosen) {
    this.select.onchange = () => chosen(this.select.value);
  }

  /**
   * Without a value it is hidden.
   * @param {string} name
   * @param {[value: string, text: string][]} choices
   * @param {string | null | undefined} value
   */
  show(name, choices, value) {
    this.label.hidden = typeof value !== "string";
    this.#name.textContent = this.select.ariaLabel = name;
    if (this.#shown !== JSON.stringify(choices))
      this.select.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
    this.#shown = JSON.stringify(choices);
    this.select.value = value ?? "";
  }
}
