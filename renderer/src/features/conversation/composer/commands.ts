/** The slash command that a text would be, if there is one of that name. A path is none. */
export function commandIn(text: string): { name: string; argument: string } | undefined {
  const [, name, argument = ""] = /^\/([\w-]+)(?:\s+(.*))?$/s.exec(text) ?? [];
  return name ? { name, argument: argument.trim() } : undefined;
}
