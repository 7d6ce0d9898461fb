import { create } from "zustand";

/** The folder that the composer last had, whose servers the page shows too. */
export const usePlace = create<{ workspace?: string }>(() => ({}));
