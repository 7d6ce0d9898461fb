import type { Entry } from "./items";

export function hidesOthers({ type }: Entry): boolean {
  return type === "rewound" || type === "events_deleted";
}

/** The events that no later one rewinds or deletes. */
export function remaining(events: Entry[]): Entry[] {
  const kept: Entry[] = [];
  const deleted = new Set<number>();
  for (const event of events) {
    if (event.type === "rewound") kept.length = kept.findLastIndex(({ number }) => number < event.to) + 1;
    if (event.type === "events_deleted") for (const number of event.numbers) deleted.add(number);
    kept.push(event);
  }
  return kept.filter(({ number }) => !deleted.has(number));
}
