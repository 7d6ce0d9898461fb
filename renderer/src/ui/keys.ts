type Key = Pick<KeyboardEvent, "key" | "shiftKey" | "isComposing" | "keyCode">;

/** Safari ends a composition before its last keydown, and marks that key only with code 229. */
export function isComposing(event: Key): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Enter or, unless `enterSends`, Shift+Enter. */
export function isSendKey(event: Key, enterSends = true): boolean {
  return event.key === "Enter" && event.shiftKey !== enterSends && !isComposing(event);
}

/** A shortcut such as "Mod+Shift+E", as this platform's keyboards label it. */
export function spelled(keys: string): string {
  if (!/Mac|iP/.test(navigator.platform)) return keys.replace(/Mod|Control/, "Ctrl");
  const signs: Record<string, string> = { Mod: "⌘", Control: "⌃", Alt: "⌥", Shift: "⇧", Enter: "↩" };
  return keys.replace(/(\w{3,})\+?/g, (whole, name) => signs[name] ?? whole);
}
