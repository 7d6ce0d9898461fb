import { queryOptions, useMutation } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { queryClient, refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";

export const settingsQuery = queryOptions({
  queryKey: ["settings"],
  queryFn: () => body(api.GET("/api/settings")),
});

export const versionsQuery = queryOptions({
  queryKey: ["settingsVersions"],
  queryFn: () => body(api.GET("/api/settings/versions")),
});

const FROM_THE_FILE = ["setup", "safety", "sandbox", "budget", "downloads", "settingsVersions", "health"];

/** Takes the settings as they are now, and reads again whatever else is drawn from them. */
export function noteSettings(state: Schemas["SettingsState"]): void {
  queryClient.setQueryData(settingsQuery.queryKey, state);
  for (const name of FROM_THE_FILE) void refresh([name]);
}

export function useChangeGeneral() {
  return useMutation({
    scope: { id: "settings" },
    mutationFn: (changes: Partial<Schemas["GeneralSettings"]>) =>
      body(api.PATCH("/api/settings", { body: { changes } })),
    onSuccess: noteSettings,
  });
}

export function useRestore(onDone: () => void) {
  return useMutation({
    mutationFn: (version: string | null) => body(api.POST("/api/settings/restore", { body: { version } })),
    onSuccess(state) {
      noteSettings(state);
      onDone();
    },
  });
}
