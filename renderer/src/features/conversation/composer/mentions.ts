/** What comes straight after a Latin letter or a digit is an e-mail address. */
const TYPING = /(?<![\w.+-])@(?:"([^"\n]{0,200})|([^\s"@]{0,200}))$/;

/** The mention that ends at the caret: where its @ is, and what has been typed of the name. */
export function mentionAt(text: string, caret: number): { start: number; query: string } | undefined {
  const found = TYPING.exec(text.slice(Math.max(0, caret - 210), caret));
  return found ? { start: caret - found[0].length, query: found[1] ?? found[2] ?? "" } : undefined;
}

export function mentionOf(path: string): string {
  return /[\s@]/.test(path) ? `@"${path}"` : `@${path}`;
}
