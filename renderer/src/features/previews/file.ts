import type { Schemas } from "../../api/types";

/** A file as a tab names it. */
export interface Named {
  conversation: string;
  path: string;
}

export type Shown = Named & { facts: Schemas["FileFacts"] };

export function params<Query extends object>({ conversation, path }: Named, query = {} as Query) {
  return { params: { path: { id: conversation }, query: { path, ...query } } };
}

/** With a `stamp`, the address changes when the file does. */
export function bytesUrl({ conversation, path }: Named, stamp = ""): string {
  return `/api/conversations/${encodeURIComponent(conversation)}/preview/bytes?${new URLSearchParams({ path, stamp })}`;
}

/** For what is read from one state of a file: it never goes stale, and is dropped once out of sight. */
export const OF_ONE_STAMP = { staleTime: Number.POSITIVE_INFINITY, gcTime: 0 };
