import { create } from "zustand";

type Overlay = "palette" | "sheet";

export const PALETTE_KEYS = "Mod+K";

export const useOverlay = create<{ open?: Overlay }>(() => ({}));

export function toggleOverlay(overlay: Overlay): void {
  useOverlay.setState(({ open }) => ({ open: open === overlay ? undefined : overlay }));
}

export function closeOverlay(): void {
  useOverlay.setState({ open: undefined });
}
