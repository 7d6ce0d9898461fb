import { queryOptions, useMutation } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { queryClient, refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";

export const safetyQuery = queryOptions({
  queryKey: ["safety"],
  queryFn: () => body(api.GET("/api/safety")),
});

export const sandboxQuery = queryOptions({
  queryKey: ["sandbox"],
  queryFn: () => body(api.GET("/api/sandbox")),
});

export const grantsQuery = queryOptions({
  queryKey: ["grants"],
  queryFn: () => body(api.GET("/api/grants")),
  staleTime: 0,
});

export function useSaveSafety() {
  return useMutation({
    // The settings are written whole, and the other parts may have been changed elsewhere.
    async mutationFn(part: Schemas["SafetySettings"]) {
      const current = await body(api.GET("/api/safety"));
      return body(api.PUT("/api/safety", { body: { ...current, ...part } }));
    },
    onSuccess(saved, part) {
      queryClient.setQueryData(safetyQuery.queryKey, saved);
      if (part.sandbox) void queryClient.resetQueries({ queryKey: sandboxQuery.queryKey });
    },
  });
}

export async function revoke(id: string): Promise<void> {
  await api.DELETE("/api/grants/{id}", { params: { path: { id } } });
  await refresh(grantsQuery.queryKey);
}
