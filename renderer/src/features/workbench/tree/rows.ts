import { type UseQueryResult, useQueries } from "@tanstack/react-query";
import { useCallback, useEffect, useMemo, useState } from "react";
import { socket } from "../../../api/connection";
import { queryClient, refresh } from "../../../api/queries";
import type { Schemas } from "../../../api/types";
import { joined, lineage, useExpanded } from "./expanded";
import { listingQuery } from "./listing";

type Listing = Schemas["FolderListing"];

export interface Row {
  path: string;
  folder: boolean;
  depth: number;
  /** Its place among its folder's entries, from 1, and their number. */
  position: number;
  siblings: number;
  link?: boolean;
  open?: boolean;
  /** What an open folder has in place of entries. */
  lacking?: "loading" | "empty" | Error;
}

export const refreshListing = (conversation: string, folder: string) =>
  refresh(listingQuery(conversation, folder).queryKey);

const made = new WeakMap<Listing, Row[]>();

/** A folder's own rows, all closed. They are made once a listing, since there may be 100,000. */
function rowsOf(listing: Listing, parent: string, depth: number): Row[] {
  const known = made.get(listing);
  if (known) return known;
  const links = new Set(listing.links);
  const names = listing.folders.concat(listing.files);
  const rows = names.map((name, index) => ({
    path: joined(parent, name),
    folder: index < listing.folders.length,
    depth,
    position: index + 1,
    siblings: names.length + listing.more,
    link: links.size > 0 && links.has(name),
    open: false,
  }));
  made.set(listing, rows);
  return rows;
}

function flatten(folders: string[], results: UseQueryResult<Listing>[]): Row[] {
  const byFolder = new Map(folders.map((folder, index) => [folder, results[index]]));
  const rows: Row[] = [];
  function add(parent: string, depth: number): Row["lacking"] {
    const { data, error } = byFolder.get(parent) ?? {};
    if (error || !data) return error ?? "loading";
    const own = rowsOf(data, parent, depth);
    for (const closed of own) {
      const row = closed.folder && byFolder.has(closed.path) ? { ...closed, open: true } : closed;
      rows.push(row);
      if (row.open) row.lacking = add(row.path, depth + 1);
    }
    return own.length === 0 ? "empty" : undefined;
  }
  add("", 0);
  return rows;
}

function useWatching(conversation: string, folders: string[], active: boolean): Error | null {
  const [refusal, setRefusal] = useState<Error | null>(null);
  useEffect(() => {
    if (!active) return;
    async function check(folder: string, stamp: string | null) {
      const query = listingQuery(conversation, folder);
      // A listing that is on its way is waited for, or a busy folder's would never arrive.
      const fetching = queryClient.isFetching({ queryKey: query.queryKey }) > 0;
      const listing = await queryClient
        .fetchQuery({ ...query, staleTime: fetching ? 0 : Infinity })
        .catch(() => null);
      if (listing && listing.stamp !== stamp)
        await queryClient.invalidateQueries(query, { cancelRefetch: false });
    }
    const view = socket.live<{ stamps: Record<string, string | null> }>(
      "folder",
      { conversation, folders },
      {
        onRestart: () => setRefusal(null),
        onData: ({ stamps }) => {
          for (const [folder, stamp] of Object.entries(stamps)) void check(folder, stamp);
        },
        onEnd: setRefusal,
      },
    );
    return view.close;
  }, [conversation, folders, active]);
  return refusal;
}

/** The rows in sight of a conversation's tree, kept current while `active`. */
export function useRows(conversation: string, active: boolean) {
  const expanded = useExpanded((trees) => trees[conversation]);
  const folders = useMemo(() => {
    const open = new Set(expanded);
    return ["", ...[...open].filter((folder) => lineage(folder).every((path) => open.has(path)))];
  }, [expanded]);
  const combine = useCallback(
    (results: UseQueryResult<Listing>[]) => {
      const rows = flatten(folders, results);
      // Behind a function, or the library would compare each row with the one before.
      return { read: () => ({ rows, root: results[0]?.data, error: results[0]?.error ?? null }) };
    },
    [folders],
  );
  const queries = folders.map((folder) => listingQuery(conversation, folder));
  const { rows, root, error } = useQueries({ queries, combine }).read();
  const refusal = useWatching(conversation, folders, active && !error);
  return { rows, root, error: error ?? refusal };
}
