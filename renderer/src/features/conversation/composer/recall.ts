import { type KeyboardEvent, useState } from "react";
import { isComposing } from "../../../ui/keys";
import { feedOf } from "../log/feed";

/** Never saved, since a message that is deleted has to be gone for good. */
export const openings: string[] = [];

function newestFirst(conversation?: string): string[] {
  const items = conversation ? feedOf(conversation).store.getState().story.items : undefined;
  const texts = items?.flatMap((item) => (item.kind === "user" && item.text) || []) ?? openings;
  return [...new Set(texts.toReversed())];
}

/** Up in an empty composer brings back earlier messages, for as long as they are left unedited. */
export function useRecall(conversation: string | undefined, text: string, write: (text: string) => void) {
  const [shown, setShown] = useState({ text: "", index: -1 });
  const recalling = text !== "" && text === shown.text;

  /** Whether the key was used. */
  const take = (event: KeyboardEvent<HTMLTextAreaElement>): boolean => {
    const step = event.key === "ArrowUp" ? 1 : event.key === "ArrowDown" ? -1 : 0;
    const modified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
    if (!step || modified || isComposing(event.nativeEvent) || (text && !recalling)) return false;
    // Once the caret is moved into a message, the arrows move through its lines.
    if (![0, text.length].includes(event.currentTarget.selectionStart)) return false;
    const index = (recalling ? shown.index : -1) + step;
    const next = index === -1 ? "" : newestFirst(conversation)[index];
    if (next === undefined) return false;
    setShown({ text: next, index });
    write(next);
    return true;
  };
  return { recalling, take };
}
