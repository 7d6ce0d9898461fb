import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { queryClient } from "../../api/queries";
import { Refusal } from "../../api/refusal";
import type { Schemas } from "../../api/types";

const PIECE_BYTES = 8 * 2 ** 20;
const LOOK_MS = 200;
const OUTCOME = "deskhand.restored";

let waiting = false;

export const backupsQuery = queryOptions({
  queryKey: ["backups"],
  queryFn: () => body(api.GET("/api/backups")),
  refetchOnMount: "always",
});

export const refreshBackups = () => queryClient.invalidateQueries({ queryKey: backupsQuery.queryKey });

export async function sendBackup(
  file: File,
  onProgress: (share: number) => void,
): Promise<Schemas["Backup"]> {
  const upload = Date.now().toString(16);
  let offset = 0;
  do {
    onProgress(offset / (file.size || 1));
    const piece = file.slice(offset, offset + PIECE_BYTES);
    await api.PUT("/api/backups/upload", {
      params: { query: { upload, offset } },
      headers: { "Content-Type": "application/octet-stream" },
      body: "",
      bodySerializer: () => piece,
    });
    offset += PIECE_BYTES;
  } while (offset < file.size);
  return body(api.POST("/api/backups/upload", { params: { query: { upload, name: file.name } } }));
}

/** Ends by loading the page afresh. `lastOutcome` then says how it went. */
export async function restore(source: string, passphrase: string | null): Promise<void> {
  const restored = await body(api.POST("/api/backups/restore", { body: { source, passphrase } }));
  sessionStorage.setItem(OUTCOME, JSON.stringify(restored));
  waiting = true;
  for (;;) {
    // A request that meets the backend's restart is dropped.
    const state = await body(api.GET("/api/backups/state")).catch(() => null);
    if (state?.restoring === false && state.failure) {
      waiting = false;
      forgetOutcome();
      throw new Refusal(state.failure);
    }
    if (state?.restoring === false) return location.reload();
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
}

export function lastOutcome(): Schemas["Restored"] | null {
  return JSON.parse(sessionStorage.getItem(OUTCOME) ?? "null");
}

/** This page asked for it, and so loads itself afresh. */
export const isRestoring = () => waiting;

export const forgetOutcome = () => sessionStorage.removeItem(OUTCOME);
