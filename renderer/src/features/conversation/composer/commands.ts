/** The slash command that a text would be, if there is one of that name. A path is none. */
export function commandIn(text: string): { name: string; argument: string } | undefined {
  const [, name, argument = ""] = /^\/([\p{L}\p{N}_:.-]+)(?:\s+(.*))?$/su.exec(text) ?? [];
  return name ? { name, argument: argument.trim() } : undefined;
}

export interface Offer {
  name: string;
  argument: string;
  help: string;
}

/** The commands that a text could still become, with one that it already spells first. */
export function completing(text: string, offers: Offer[]): Offer[] {
  if (!text.startsWith("/")) return [];
  const typed = text.slice(1).toLowerCase();
  return offers
    .filter(({ name }) => name.toLowerCase().startsWith(typed))
    .sort((a, b) => a.name.localeCompare(b.name, "en"));
}
