import { createStore } from "zustand";
import { persist } from "zustand/middleware";

/** The row at the top of the view, and how far into it. Pixels alone would shift as rows are measured. */
interface Place {
  row: string;
  offset: number;
}

/** Where the reader left each conversation. One that was left at its end has no entry. */
export const places = createStore<Record<string, Place | undefined>>()(
  persist(() => ({}), { name: "deskhand.places" }),
);
