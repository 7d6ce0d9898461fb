import { useEffect, useState } from "react";
import { api } from "../../api/client";
import { socket } from "../../api/connection";
import type { Schemas } from "../../api/types";
import { usePlace } from "./place";

export type Server = Schemas["McpServer"];
export type Definition = Schemas["McpDefinition"];

/** The parameters of a route about one server. */
export function about(id: string) {
  return { path: { id }, query: { workspace: usePlace.getState().workspace } };
}

export function start(id: string, restart = false) {
  const { path, query } = about(id);
  return api.POST("/api/mcp/servers/{id}/start", { params: { path, query: { ...query, restart } } });
}

/** Tests what was just saved, without waiting. Its row tells how that goes. */
export function tryOut(servers: Server[]): void {
  void Promise.allSettled(servers.filter(({ state }) => state === "idle").map(({ id }) => start(id)));
}

export function address({ url, command, args = [] }: Definition): string {
  return url || [command, ...args].join(" ");
}

export function useOverview(workspace: string | undefined) {
  const [data, setData] = useState<Schemas["McpOverview"]>();
  const [error, setError] = useState<Error | null>(null);
  const [attempt, setAttempt] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: another attempt opens the view again.
  useEffect(() => {
    setError(null);
    // Another folder's servers must not be approved in this one's name.
    setData((last) => last && { ...last, servers: last.servers.filter(({ source }) => source === "user") });
    return socket.live<Schemas["McpOverview"]>(
      "mcp",
      { workspace },
      {
        onData: setData,
        onEnd(refusal) {
          setData(undefined);
          setError(refusal);
        },
      },
    ).close;
  }, [workspace, attempt]);
  return { data, error, refetch: () => setAttempt(attempt + 1) };
}
