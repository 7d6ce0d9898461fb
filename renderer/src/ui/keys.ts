type Key = Pick<KeyboardEvent, "key" | "shiftKey" | "isComposing" | "keyCode">;

/** Safari ends a composition before its last keydown, and marks that key only with code 229. */
export function isComposing(event: Key): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Enter or, unless `enterSends`, Shift+Enter. */
export function isSendKey(event: Key, enterSends = true): boolean {
  return event.key === "Enter" && event.shiftKey !== enterSends && !isComposing(event);
}
