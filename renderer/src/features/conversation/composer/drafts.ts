import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useShallow } from "zustand/react/shallow";
import type { Schemas } from "../../../api/types";
import type { RunOptions } from "../../../app/feature";

export const NEW_DRAFT = "new";

/** `upload` is there once the backend has accepted it, and it is `ready` once its bytes have arrived. */
export interface Attached {
  key: string;
  name: string;
  upload?: Schemas["UploadInfo"];
  ready?: boolean;
  problem?: Schemas["Words"];
}

export interface Draft {
  text: string;
  options: RunOptions;
  files: Attached[];
}

const EMPTY: Draft = { text: "", options: {}, files: [] };

const useDrafts = create<Record<string, Draft>>()(
  persist((): Record<string, Draft> => ({}), {
    name: "deskhand.drafts",
    partialize: (drafts) =>
      Object.fromEntries(
        Object.entries(drafts).filter(
          ([, { text, options, files }]) => text || files.length > 0 || Object.keys(options).length > 0,
        ),
      ),
  }),
);

export function useDraft(key: string): Draft {
  return useDrafts((drafts) => drafts[key] ?? EMPTY);
}

export function isFilled({ text, files }: Draft): boolean {
  return text.trim() !== "" || files.some(({ problem }) => !problem);
}

/** All of a draft that does not change with every key. */
export function useDraftOutline(key: string) {
  return useDrafts(
    useShallow(({ [key]: draft = EMPTY }) => ({
      files: draft.files,
      options: draft.options,
      filled: isFilled(draft),
    })),
  );
}

export function draftOf(key: string): Draft {
  return useDrafts.getState()[key] ?? EMPTY;
}

export function editDraft(key: string, changes: Partial<Draft>): void {
  useDrafts.setState({ [key]: { ...draftOf(key), ...changes } });
}
