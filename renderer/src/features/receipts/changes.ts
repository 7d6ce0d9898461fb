import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";

export type RunName = Pick<Schemas["Receipt"], "conversation" | "run">;

export const CHANGES = ["changes"];

export function changesQuery({ conversation: id, run }: RunName) {
  return queryOptions({
    queryKey: [...CHANGES, id, run],
    queryFn: () =>
      body(api.GET("/api/conversations/{id}/changes", { params: { path: { id }, query: { run } } })),
  });
}

export function diffQuery({ conversation: id, run }: RunName, path: string) {
  return queryOptions({
    queryKey: ["diff", id, run, path],
    queryFn: () =>
      body(
        api.GET("/api/conversations/{id}/changes/diff", { params: { path: { id }, query: { run, path } } }),
      ),
  });
}

/** The file as the run left it. */
export function versionUrl({ conversation, run }: RunName, path: string): string {
  return `/api/conversations/${encodeURIComponent(conversation)}/changes/file?${new URLSearchParams({ run, path })}`;
}
