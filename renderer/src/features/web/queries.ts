import { queryOptions, useMutation } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { refresh } from "../../api/queries";

export const webQuery = queryOptions({
  queryKey: ["web"],
  queryFn: () => body(api.POST("/api/web/engines", { body: {} })),
  staleTime: 0,
});

/** Kept for no time, since a change may hold a key. */
export function useChange<Given>(change: (given: Given) => Promise<unknown>, id?: string) {
  return useMutation({
    mutationFn: (given: Given) => change(given).then(() => refresh(webQuery.queryKey)),
    scope: id === undefined ? undefined : { id },
    gcTime: 0,
  });
}
