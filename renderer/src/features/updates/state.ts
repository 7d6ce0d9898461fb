import { create } from "zustand";
import type { UpdateState } from "../../../../electron/update-bridge";

/** Null until the desktop app has said. */
export const useUpdate = create<UpdateState | null>(() => null);
