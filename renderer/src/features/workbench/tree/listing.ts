import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../../api/client";

const FIRST_ROWS = 1000;
const PAINT_MS = 100;

/** A large folder's first rows come alone, and the whole of it once those are on the screen. */
export function listingQuery(id: string, path: string) {
  return queryOptions({
    queryKey: ["tree", id, path],
    queryFn: ({ client, queryKey }) => {
      const query = { path, first: client.getQueryData(queryKey) ? undefined : FIRST_ROWS };
      return body(api.GET("/api/conversations/{id}/tree", { params: { path: { id }, query } }));
    },
    refetchInterval: ({ state }) => (state.data?.more && !state.error ? PAINT_MS : false),
    // The `folder` view says when a listing is out of date.
    staleTime: Infinity,
    structuralSharing: false,
  });
}
