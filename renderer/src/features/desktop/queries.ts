import { queryOptions, useMutation } from "@tanstack/react-query";
import type { Bridge, Habits } from "../../../../electron/bridge";
import { api, body } from "../../api/client";
import { desktop } from "../../api/desktop";
import { queryClient } from "../../api/queries";

// The page that asks these exists only in Electron.
const bridge = desktop as Bridge;

// Both can be changed from outside the app.
const FRESH = { refetchOnMount: "always", refetchOnWindowFocus: "always" } as const;

export const standingQuery = queryOptions({
  queryKey: ["desktop", "standing"],
  queryFn: () => bridge.standing(),
  ...FRESH,
});

export const setupQuery = queryOptions({
  queryKey: ["desktop", "setup"],
  queryFn: () => body(api.GET("/api/desktop")),
  ...FRESH,
});

export function useHabits() {
  return useMutation({
    mutationFn: (changes: Partial<Habits>) => bridge.setHabits(changes),
    onSuccess: () => queryClient.invalidateQueries(standingQuery),
  });
}

export function useSetup(path: "/api/desktop/login" | "/api/desktop/command") {
  return useMutation({
    mutationFn: (on: boolean) => body(on ? api.PUT(path) : api.DELETE(path)),
    async onSuccess(setup) {
      await queryClient.cancelQueries(setupQuery);
      queryClient.setQueryData(setupQuery.queryKey, setup);
    },
  });
}
