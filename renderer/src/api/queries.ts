import { QueryClient, type QueryKey, queryOptions } from "@tanstack/react-query";
import { api, body } from "./client";
import type { Schemas } from "./types";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The backend is on this machine, so being offline says nothing about reaching it.
    queries: { networkMode: "always", retry: false, staleTime: 5000 },
    mutations: { networkMode: "always" },
  },
});

export const setupQuery = queryOptions({
  queryKey: ["setup"],
  queryFn: () => body(api.GET("/api/setup")),
});

export const conversationsQuery = queryOptions({
  queryKey: ["conversations"],
  queryFn: () => body(api.GET("/api/conversations")),
});

export const requestsQuery = queryOptions({
  queryKey: ["requests"],
  queryFn: () => body(api.GET("/api/requests")),
});

/** A response that is already on its way may be older than the change that calls for this. */
export async function refresh(queryKey: QueryKey): Promise<void> {
  await queryClient.cancelQueries({ queryKey }, { revert: false });
  await queryClient.invalidateQueries({ queryKey });
}

export function conversationQuery(id: string) {
  return queryOptions({
    queryKey: ["conversation", id],
    queryFn: () => body(api.GET("/api/conversations/{id}", { params: { path: { id } } })),
    placeholderData: () => queryClient.getQueryData(conversationsQuery.queryKey)?.find((c) => c.id === id),
  });
}

export function noteConversation(summary: Schemas["Conversation"]): void {
  const keys = [conversationsQuery.queryKey, conversationQuery(summary.id).queryKey] as const;
  queryClient.setQueryData(
    keys[0],
    (list) =>
      list &&
      [summary, ...list.filter((c) => c.id !== summary.id)].sort((a, b) => b.updated_at - a.updated_at),
  );
  queryClient.setQueryData(keys[1], summary);
  for (const queryKey of keys) if (queryClient.isFetching({ queryKey })) void refresh(queryKey);
  void refresh(requestsQuery.queryKey);
}
