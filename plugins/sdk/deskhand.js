// The SDK for a plugin's page. Deskhand serves it to every frame as the module "deskhand".

/**
 * @typedef {null | boolean | number | string | unknown[] | {[key: string]: unknown}} Json
 * @typedef {Record<string, string | number | boolean | null>} Settings
 * @typedef {{text: string, status: "pending" | "active" | "done"}} TodoItem
 * @typedef {{path: string, size: number, modified: number}} FileInfo `modified` is Unix time, in seconds.
 * @typedef {{type: string, number: number, at: number, [field: string]: unknown}} LogEvent
 * @typedef {{outcome: "ok" | "error" | "denied" | "stopped" | "unknown", text: string}} ToolResult
 * @typedef {{status: number, headers: Record<string, string>, text: string}} Fetched
 * @typedef {Awaited<ReturnType<typeof open>>} Deskhand
 */

/**
 * @typedef {object} Look
 * @property {"light" | "dark"} theme
 * @property {"en" | "zh"} language
 * @property {Record<string, string>} tokens Such as `--color-accent`. They are also set as CSS variables.
 */

/**
 * @typedef {object} TableQuery What is left out, or names no column of the file, is chosen from the data.
 * @property {string | null} [x] The column to group by.
 * @property {string | null} [y] The column of numbers.
 * @property {string | null} [series] A column that splits each group.
 * @property {"sum" | "mean" | "median" | "min" | "max" | "count"} [aggregate]
 * @property {"exact" | "day" | "month" | "year" | null} [period] Where `x` holds dates.
 * @property {"." | "," | null} [decimal] Where the file does not show which it uses.
 */

/**
 * @typedef {object} TableSummary
 * @property {{name: string, kind: "number" | "date" | "text"}[]} columns
 * @property {Required<TableQuery>} query As it was answered, with null for what does not apply.
 * @property {number} rows
 * @property {string[]} labels One for each group.
 * @property {number[] | null} positions The groups' places on a scale: numbers, or Unix times.
 * @property {{name: string | null, values: (number | null)[]}[]} series The one named null is all the rest.
 * @property {{en: string, zh: string}[]} notes What was left out or assumed.
 */

/** A call that Deskhand refused. Its message is in the user's language, and fit to show. */
export class DeskhandError extends Error {}

/** @param {Look} look */
function wear({ theme, language, tokens }) {
  const root = document.documentElement;
  for (const [name, value] of Object.entries(tokens)) root.style.setProperty(name, value);
  root.style.colorScheme = theme;
  root.dataset.theme = theme;
  root.lang = language === "zh" ? "zh-CN" : "en";
}

/**
 * Half of a character, as slicing a text can leave, is not valid in JSON that the backend reads.
 * @type {(key: string, value: unknown) => unknown}
 */
const wellFormed = (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value);

/** @template Value */
class Signal {
  /** @type {Set<(value: Value) => void>} */
  #listeners = new Set();

  /** @param {Value} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {Value} value */
  set(value) {
    this.value = value;
    for (const listener of this.#listeners) listener(value);
  }

  /**
   * @param {(value: Value) => void} listener
   * @returns {() => void}
   */
  listen(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}

async function open() {
  // Only the page around this frame gets the other end, so no other frame can speak in its name.
  const { port1: port, port2 } = new MessageChannel();
  parent.postMessage("deskhand", "*", [port2]);
  /** @type {{surface: "tab" | "card" | "composer", data: Json, look: Look}} */
  const place = await new Promise((resolve) => {
    port.onmessage = ({ data }) => data.kind === "place" && resolve(data);
  });
  const look = new Signal(place.look);
  const settings = new Signal(/** @type {Settings} */ ({}));
  wear(look.value);
  look.listen(wear);
  document.documentElement.dataset.surface = place.surface;

  /** @type {Map<string, {take: (result: never) => void, fail: (error: Error) => void}>} */
  const calls = new Map();
  port.onmessage = ({ data }) => {
    if (data.kind === "look") look.set(data.look);
    else if (data.kind === "settings") settings.set(data.settings);
    else if (!data.problem) calls.get(data.id)?.take(/** @type {never} */ (data.result));
    else {
      calls.get(data.id)?.fail(new DeskhandError(data.problem[look.value.language]));
      calls.delete(data.id);
    }
  };

  /**
   * @param {string} method
   * @param {object} values
   * @param {(result: never) => void} take
   * @param {(error: Error) => void} fail
   */
  function begin(method, values, take, fail) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    port.postMessage({ id, method, arguments: JSON.parse(JSON.stringify(values, wellFormed)) });
    calls.set(id, { take, fail });
    return id;
  }

  /**
   * @template Result
   * @param {string} method
   * @returns {Promise<Result>}
   */
  function call(method, values = {}) {
    return new Promise((resolve, reject) => {
      const take = (/** @type {Result} */ result) => {
        calls.delete(id);
        resolve(result);
      };
      const id = begin(method, values, take, reject);
    });
  }

  /**
   * @param {Parameters<typeof begin>} started
   * @returns {() => void}
   */
  function stream(...started) {
    const id = begin(...started);
    return () => void (calls.delete(id) && port.postMessage({ id, method: "cancel" }));
  }

  /** @type {{plugin: string, conversation: string, permissions: string[], settings: Settings}} */
  const about = await call("hello");
  settings.set(about.settings);
  if (place.surface !== "tab") {
    const root = document.documentElement;
    const fit = () => port.postMessage({ height: Math.ceil(root.getBoundingClientRect().height) });
    new ResizeObserver(fit).observe(root);
  }
  if (place.surface === "composer") {
    addEventListener("keydown", ({ key, defaultPrevented, isComposing }) => {
      if (key === "Escape" && !defaultPrevented && !isComposing) port.postMessage({ close: true });
    });
  }

  return {
    plugin: about.plugin,
    conversation: about.conversation,
    permissions: about.permissions,
    surface: place.surface,
    /** What a card was shown with. */
    data: place.data,

    get look() {
      return look.value;
    },
    /** @param {(look: Look) => void} listener */
    onLook: (listener) => look.listen(listener),
    /** @param {{en: string, zh?: string}} words */
    say: (words) => words[look.value.language] ?? words.en,

    /** Without secrets, which never reach a page. */
    get settings() {
      return settings.value;
    },
    /** @param {(settings: Settings) => void} listener */
    onSettings: (listener) => settings.listen(listener),

    /** This plugin's own, for this conversation. */
    storage: {
      /** @type {(key: string) => Promise<Json>} */
      get: (key) => call("storage.get", { key }),
      /** @type {(key: string, value: Json) => Promise<void>} */
      set: (key, value) => call("storage.set", { key, value }),
      /** @type {(key: string) => Promise<void>} */
      remove: (key) => call("storage.set", { key }),
      /** @type {() => Promise<string[]>} */
      keys: () => call("storage.keys"),
    },

    events: {
      /**
       * From now on, or after the event of that number, until the result is called.
       * @param {(event: LogEvent) => void} listener
       * @param {{after?: number, onError?: (error: Error) => void}} options
       */
      follow(listener, { after, onError = reportError } = {}) {
        const take = (/** @type {LogEvent[]} */ batch) => {
          for (const event of batch) listener(event);
        };
        return stream("events.follow", { after }, take, onError);
      },
    },

    todo: {
      /** @type {() => Promise<TodoItem[]>} */
      get: () => call("todo.get"),
      /**
       * With `base`, the list that `items` was made from, what others have changed since then is kept.
       * @type {(items: TodoItem[], base?: TodoItem[]) => Promise<void>}
       */
      set: (items, base) => call("todo.set", { items, base }),
      /**
       * The list as it is, then after each change, until the result is called.
       * @type {(listener: (items: TodoItem[]) => void, onError?: (error: Error) => void) => () => void}
       */
      watch: (listener, onError = reportError) => stream("todo.watch", {}, listener, onError),
    },

    files: {
      /** @type {(pattern?: string) => Promise<FileInfo[]>} */
      list: (pattern) => call("files.list", { pattern }),
      /** @type {(path: string) => Promise<string>} */
      read: (path) => call("files.read", { path }),
      /** @type {(path: string) => Promise<Uint8Array>} */
      readBytes: async (path) => {
        const encoded = await call("files.read", { path, encoding: "base64" });
        return Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
      },
      /** @type {(path: string, query?: TableQuery) => Promise<TableSummary>} */
      summarize: (path, query = {}) => call("files.summarize", { path, query }),
      /** @type {(path: string, content: string) => Promise<ToolResult>} */
      write: (path, content) => call("files.write", { path, content }),
    },

    tools: {
      /** @type {(name: string, values?: object) => Promise<ToolResult>} */
      call: (name, values = {}) => call("tools.call", { name, arguments: values }),
    },

    composer: {
      /** @type {(text: string) => Promise<void>} */
      insert: (text) => call("composer.insert", { text }),
    },

    messages: {
      /** @type {(text: string) => Promise<void>} */
      send: (text) => call("messages.send", { text }),
    },

    model: {
      /** @type {(prompt: string, options?: {instructions?: string, fast?: boolean}) => Promise<string>} */
      ask: (prompt, options) => call("model.ask", { prompt, ...options }),
    },

    cards: {
      /** @type {(data: Json) => Promise<void>} */
      show: (data) => call("cards.show", { data }),
    },

    /**
     * In a header, `{{name}}` stands for the secret setting of that name.
     * @type {(url: string, options?: {method?: string, headers?: Record<string, string>, body?: string}) => Promise<Fetched>}
     */
    fetch: (url, options) => call("fetch", { url, ...options }),

    /** Closes the dialog of a composer action. */
    close: () => port.postMessage({ close: true }),
  };
}

/** @type {Promise<Deskhand> | undefined} */
let connection;

/** Resolves once the page has Deskhand's look. Every call gives the same object. */
export function connect() {
  connection ??= open();
  return connection;
}
