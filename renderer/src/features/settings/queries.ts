import { queryOptions, useMutation } from "@tanstack/react-query";
import { useState } from "react";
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

const FROM_THE_FILE = [
  "setup",
  "safety",
  "sandbox",
  "budget",
  "downloads",
  "settingsVersions",
  "health",
  "web",
];

/** Takes the settings as they are now, and reads again whatever else is drawn from them. */
export function noteSettings(state: Schemas["SettingsState"]): void {
  queryClient.setQueryData(settingsQuery.queryKey, state);
  for (const name of FROM_THE_FILE) void refresh([name]);
}

type General = Schemas["GeneralSettings"];

/** A setting that is saved as it is chosen. The choice shows at once; a mutation would report it a tick late. */
export function useGeneral<Name extends keyof General>(name: Name, saved: General[Name]) {
  const [chosen, choose] = useState<General[Name]>();
  const { mutate, error } = useMutation({
    scope: { id: "settings" },
    mutationFn: (value: General[Name]) =>
      body(api.PATCH("/api/settings", { body: { changes: { [name]: value } } })),
    onSuccess: noteSettings,
  });
  const set = (value: General[Name]) => {
    choose(value);
    mutate(value, { onError: () => choose(undefined) });
  };
  if (chosen === saved) choose(undefined);
  return { value: chosen ?? saved, set, error };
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
