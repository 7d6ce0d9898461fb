import { queryOptions, useMutation } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { queryClient, refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";

const DEVICE_POLL_MS = 1000;

export const githubQuery = queryOptions({
  queryKey: ["github"],
  queryFn: () => body(api.GET("/api/github")),
  staleTime: 0,
  refetchInterval: ({ state: { data } }) => (data?.device && !data.device.problem ? DEVICE_POLL_MS : false),
});

/** GitHub is asked unbidden only by someone who has a token for it. */
export function standingQuery({ settings, saved, variable }: Schemas["GitHubState"]) {
  return queryOptions({
    queryKey: ["githubStanding", settings.url, saved, variable],
    queryFn: () => body(api.POST("/api/github/test", { body: {} })),
    enabled: saved || variable !== null,
    gcTime: 0,
  });
}

async function reread(): Promise<void> {
  await refresh(githubQuery.queryKey);
  void refresh(["githubStanding"]);
}

export function useChange() {
  return useMutation({ mutationFn: (change: () => Promise<unknown>) => change().then(reread), gcTime: 0 });
}

export async function signOut(): Promise<void> {
  const state = await body(api.POST("/api/github/sign-out", { body: {} }));
  await queryClient.cancelQueries(githubQuery);
  queryClient.setQueryData(githubQuery.queryKey, state);
}
