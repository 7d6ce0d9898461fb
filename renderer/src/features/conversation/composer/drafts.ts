import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { RunOptions } from "../../../app/feature";
import type { Attached } from "./attachments";

export const NEW_DRAFT = "new";

export interface Draft {
  text: string;
  options: RunOptions;
  files: Attached[];
}

const EMPTY: Draft = { text: "", options: {}, files: [] };

const useDrafts = create<Record<string, Draft>>()(
  persist((): Record<string, Draft> => ({}), {
    name: "deskhand.drafts",
    // Files are far too large for local storage.
    partialize: (drafts) =>
      Object.fromEntries(
        Object.entries(drafts)
          .filter(([, { text, options }]) => text || Object.keys(options).length > 0)
          .map(([key, draft]) => [key, { ...draft, files: [] }]),
      ),
  }),
);

export function useDraft(key: string): Draft {
  return useDrafts((drafts) => drafts[key] ?? EMPTY);
}

export function draftOf(key: string): Draft {
  return useDrafts.getState()[key] ?? EMPTY;
}

export function editDraft(key: string, changes: Partial<Draft>): void {
  useDrafts.setState({ [key]: { ...draftOf(key), ...changes } });
}
