import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../../api/client";

export function listingQuery(id: string, path: string) {
  return queryOptions({
    queryKey: ["tree", id, path],
    queryFn: () =>
      body(api.GET("/api/conversations/{id}/tree", { params: { path: { id }, query: { path } } })),
    // The `folder` view says when a listing is out of date.
    staleTime: Infinity,
    structuralSharing: false,
  });
}
