import { create } from "zustand";
import type { Schemas } from "../../api/types";

/** Without `message`, the user's last. `text` takes its place in a retry. */
export interface GoingBack {
  conversation: string;
  action: "rewind" | "retry";
  message?: number;
  text?: string;
  onDone?: () => void;
}

export type Dialog =
  | { kind: "back"; going: GoingBack; preview: Schemas["RewindPreview"] }
  | { kind: "leftAlone"; files: Schemas["UndoneChanges"] }
  | { kind: "delete"; conversation: string; message: number; role: "user" | "assistant"; text: string }
  | { kind: "clear"; conversation: string }
  | { kind: "failed"; error: Error };

/** Kept outside the transcript, whose rows come and go as it scrolls and as it is rewound. */
export const useDialog = create<{ dialog: Dialog | null }>(() => ({ dialog: null }));

export function showDialog(dialog: Dialog | null): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  showDialog(null);
}

export function showFailure(error: Error): void {
  showDialog({ kind: "failed", error });
}
