import { api, body } from "../../../api/client";
import type { LogEvent } from "../../../api/types";
import { EMPTY_STORY, fold, type Story } from "./story";

/** Few enough that parsing and folding a page never holds up typing. */
const PAGE = 500;
const PAGES_AHEAD = 3;
const FRESH_MS = 1000;

/** The end of a conversation. Unless it is `whole`, earlier steps and messages are missing from it. */
interface Tail {
  story: Story;
  whole: boolean;
}

let asked: { id: string; at: number; tail: Promise<Tail> } | undefined;

/** Asking again within a moment gets the same answer, so a page can ask ahead of being drawn. */
export function readTail(id: string): Promise<Tail> {
  if (asked?.id !== id || performance.now() - asked.at > FRESH_MS) {
    asked = { id, at: performance.now(), tail: fetchTail(id) };
    asked.tail.catch(() => {
      asked = undefined;
    });
  }
  return asked.tail;
}

async function fetchTail(id: string): Promise<Tail> {
  const tail = await body(api.GET("/api/conversations/{id}/tail", { params: { path: { id } } }));
  const story = fold(EMPTY_STORY, tail.events);
  const latest = { ...story.latest, ...Object.fromEntries(tail.latest.map((event) => [event.type, event])) };
  return { story: { ...story, latest, last: tail.last }, whole: tail.whole };
}

/** Goes on with a story as far as event number `last`, or to the end of the log. */
export async function readOn(id: string, from: Story, signal: AbortSignal, last = Infinity): Promise<Story> {
  const read = (after: number) => {
    const params = { path: { id }, query: { after, limit: Math.min(PAGE, last - after) } };
    // The route is a text stream only for a client that asks for one.
    const page = body(api.GET("/api/conversations/{id}/events", { params, signal })) as Promise<LogEvent[]>;
    // A page that is asked for ahead is never awaited if one before it fails.
    page.catch(() => {});
    return page;
  };
  let story = from;
  if (last === Infinity) {
    let page: LogEvent[];
    do {
      page = await read(story.last);
      story = fold(story, page);
    } while (page.length === PAGE);
    return story;
  }
  const coming: Promise<LogEvent[]>[] = [];
  for (let after = from.last; after < last || coming.length > 0; ) {
    for (; after < last && coming.length < PAGES_AHEAD; after += PAGE) coming.push(read(after));
    const page = (await coming.shift()) ?? [];
    // Pages overlap where the log's numbers have a gap.
    const unread = page.filter(({ number }) => number > story.last && number <= last);
    story = fold(story, unread);
  }
  return story;
}
