/** @typedef {import("deskhand").TodoItem} Item */

/** The todo list as it is shown: a change appears at once, and the backend has the last word. */
export class List {
  /** @type {Item[]} */
  items = [];
  /** @type {Item[]} The list as it was last taken or sent, which the next change is a change to. */
  #base = [];
  #saving = 0;
  #queue = Promise.resolve();

  /**
   * @param {import("deskhand").Deskhand["todo"]} todo
   * @param {() => void} changed
   * @param {(error: Error) => void} failed
   */
  constructor(todo, changed, failed) {
    this.todo = todo;
    this.changed = changed;
    this.failed = failed;
    todo.watch((items) => this.#take(items), failed);
  }

  /**
   * Items have no ids, so one stays the same object for as long as its text is in the list.
   * @param {Item[]} items
   */
  #take(items) {
    if (this.#saving) return;
    this.#base = items;
    const known = [...this.items];
    this.items = items.map((item) => {
      const place = known.findIndex(({ text }) => text === item.text);
      return Object.assign(place < 0 ? {} : (known.splice(place, 1)[0] ?? {}), item);
    });
    this.changed();
  }

  /** @param {Item[]} items */
  save(items) {
    this.items = items;
    this.#saving++;
    this.changed();
    this.#queue = this.#queue.then(async () => {
      const sent = structuredClone(this.items);
      await this.todo.set(sent, this.#base).then(() => {
        this.#base = sent;
      }, this.failed);
      const saved = await this.todo.get().catch(this.failed);
      this.#saving--;
      if (saved) this.#take(saved);
    });
  }

  /**
   * @param {Item} item
   * @param {number} place Among the other items.
   */
  put(item, place) {
    this.save(this.without(item).toSpliced(place, 0, item));
  }

  /** @param {Item} item */
  without(item) {
    return this.items.filter((other) => other !== item);
  }

  /** @param {Item["status"] | undefined} status */
  column(status) {
    return this.items.filter((item) => item.status === status);
  }
}
