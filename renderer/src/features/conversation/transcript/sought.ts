import { create } from "zustand";
import { navigate } from "../../../app/navigation";

export interface Sought {
  conversation: string;
  row: string;
  /** As the message spells them. */
  words: string[];
}

/** The message that a transcript is to show, until it has read that far back. */
export const useSought = create<{ sought?: Sought }>(() => ({}));

export function openAtMessage(conversation: string, message: number, words: string[]): void {
  useSought.setState({ sought: { conversation, row: String(message), words } });
  navigate("conversation", conversation);
}
