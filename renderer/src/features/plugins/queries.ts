import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";

export type Plugin = Schemas["PluginInfo"];
export type Surface = Plugin["surfaces"][number];

export const pluginsQuery = queryOptions({
  queryKey: ["plugins"],
  queryFn: () => body(api.GET("/api/plugins")),
});

export const refreshPlugins = () => refresh(pluginsQuery.queryKey);

/** Those that are on and have a page for this place. */
export function usePluginsFor(surface: Surface): Plugin[] {
  const { data = [] } = useQuery(pluginsQuery);
  return data.filter(({ state, surfaces }) => state === "on" && surfaces.includes(surface));
}

export async function changePlugin(id: string, change: Partial<Schemas["PluginChange"]>): Promise<void> {
  await api.PATCH("/api/plugins/{id}", { params: { path: { id } }, body: change });
  await refreshPlugins();
}
