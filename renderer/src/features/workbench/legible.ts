const UNSEEN = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u{10fe80}-\u{10feff}]/gu;

/** A file's name with a mark for each character that would hide or reorder the rest, or is not text. */
export function legible(name: string): string {
  return name.replace(UNSEEN, (character) => (character === "\n" ? "↵" : "\ufffd"));
}
