import { QueryClient, queryOptions } from "@tanstack/react-query";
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
  // A response that is already on its way may be older than this change, and would overwrite it.
  for (const queryKey of keys) {
    if (!queryClient.isFetching({ queryKey })) continue;
    void queryClient.cancelQueries({ queryKey }, { revert: false }).then(() => {
      return queryClient.invalidateQueries({ queryKey });
    });
  }
}
