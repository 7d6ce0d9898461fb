import { queryOptions, useMutation } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { queryClient, refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";

export type LocalModel = Schemas["LocalModel"];

export const PROGRAM = "llama.cpp";
const KEY = ["localModels"];

const entries = (all?: Schemas["LocalModels"]) => (all ? [...all.models, all.program] : []);
const ready = (all?: Schemas["LocalModels"]) =>
  entries(all)
    .filter(({ state }) => state === "ready")
    .map(({ name }) => name)
    .join();

/** A model that comes or goes may change the default, and every list of models. */
function refreshOthers(): Promise<void> {
  return queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== KEY[0] });
}

export const localModelsQuery = queryOptions({
  queryKey: KEY,
  async queryFn() {
    const before = queryClient.getQueryData<Schemas["LocalModels"]>(KEY);
    const now = await body(api.GET("/api/local-models"));
    if (before && ready(before) !== ready(now)) void refreshOthers();
    return now;
  },
  // The slow pace notices a download that was started from a terminal.
  refetchInterval: ({ state }) => (entries(state.data).some((one) => one.state === "pulling") ? 500 : 5000),
  staleTime: 0,
});

export const downloadsQuery = queryOptions({
  queryKey: ["downloads"],
  queryFn: () => body(api.GET("/api/downloads")),
});

/** Any request that changes the local models, which are read again after it. */
export function useChange() {
  return useMutation({
    mutationFn: (request: () => Promise<unknown>) => request(),
    onSuccess: () => refresh(KEY),
  });
}

export const pull = (name: string, file = "") => api.POST("/api/local-models", { body: { name, file } });

export const pause = (name: string) =>
  api.POST("/api/local-models/{name}/pause", { params: { path: { name } } });

export const remove = (name: string) =>
  api.DELETE("/api/local-models/{name}", { params: { path: { name } } });

export async function makeDefault(name: string): Promise<void> {
  await api.PATCH("/api/models/roles", { body: { main: `local/${name}` } });
  await refreshOthers();
}
