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
  // One change moves every entry along, and comparing thousands of them costs more than drawing a few.
  structuralSharing: false,
});

export const projectsQuery = queryOptions({
  queryKey: ["projects"],
  queryFn: () => body(api.GET("/api/projects")),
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

/** Each conversation as it is now, or null if it has been deleted. */
export type ConversationNews = Map<string, Schemas["Conversation"] | null>;

export function noteConversations(news: ConversationNews): void {
  const changed = [...news.values()].filter((summary) => summary !== null);
  queryClient.setQueryData(
    conversationsQuery.queryKey,
    (list) =>
      list &&
      [...changed, ...list.filter((c) => !news.has(c.id))].sort((a, b) => b.updated_at - a.updated_at),
  );
  const keys: QueryKey[] = [conversationsQuery.queryKey];
  for (const [id, summary] of news) {
    const { queryKey } = conversationQuery(id);
    if (!summary) queryClient.removeQueries({ queryKey });
    else if (queryClient.getQueryState(queryKey)) {
      queryClient.setQueryData(queryKey, summary);
      keys.push(queryKey);
    }
  }
  for (const queryKey of keys) if (queryClient.isFetching({ queryKey })) void refresh(queryKey);
  void refresh(requestsQuery.queryKey);
  const projects = queryClient.getQueryData(projectsQuery.queryKey);
  const isNew = (project: string | null) => project && !projects?.some(({ id }) => id === project);
  if (changed.some(({ project }) => isNew(project))) void refresh(projectsQuery.queryKey);
}

export function noteConversation(summary: Schemas["Conversation"]): void {
  noteConversations(new Map([[summary.id, summary]]));
}
