import { matchKeyBindingPress, parseKeybinding } from "tinykeys";
import { isComposing } from "../../ui/keys";

const CODES: Record<string, string> = {
  "`": "Backquote",
  "-": "Minus",
  "=": "Equal",
  "[": "BracketLeft",
  "]": "BracketRight",
  "\\": "Backslash",
  ";": "Semicolon",
  "'": "Quote",
  ",": "Comma",
  ".": "Period",
  "/": "Slash",
};

/** Where a US keyboard has this character. */
function position(key: string): string {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  return /^\d$/.test(key) ? `Digit${key}` : (CODES[key] ?? key);
}

function matches(event: KeyboardEvent, keys: string, name: (key: string) => string): boolean {
  const [[modifiers, key] = [[], ""]] = parseKeybinding(keys.replace("Mod+", "$mod+"));
  return matchKeyBindingPress(event, [modifiers, name(String(key))]);
}

/** An editor marks the keys that it has used. A shell has a use for Ctrl with every letter. */
function isTaken(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || isComposing(event)) return true;
  const plain = event.ctrlKey && !event.shiftKey && !event.altKey && event.code.startsWith("Key");
  return plain && event.target instanceof Element && event.target.closest(".xterm") !== null;
}

/** The one whose keys were pressed. Shift, Option and other alphabets change the character, but not its place. */
export function pressed<Bound extends { keys?: string }>(
  event: KeyboardEvent,
  all: Bound[],
): Bound | undefined {
  // Chromium's autofill sends a keydown that has no key.
  if (!event.key || isTaken(event)) return;
  const find = (name: (key: string) => string) => all.find(({ keys }) => keys && matches(event, keys, name));
  return find(String) ?? (/^[a-z]$/i.test(event.key) ? undefined : find(position));
}
