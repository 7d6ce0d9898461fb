import type { MouseEvent } from "react";
import { create } from "zustand";
import type { Schemas } from "../../api/types";

export type MenuOf =
  | { conversation: Schemas["Conversation"]; tab?: boolean }
  | { project: Schemas["Project"] }
  | { tabs: Schemas["Conversation"][] };

export type Overlay =
  | { kind: "menu"; of: MenuOf; x: number; y: number; opener: HTMLElement }
  | { kind: "rename" | "delete"; conversation: Schemas["Conversation"] }
  | { kind: "project"; project?: Schemas["Project"] }
  | { kind: "removeProject"; project: Schemas["Project"] };

type Notice = { archived: Schemas["Conversation"]; wasOnScreen: boolean } | { error: Error };

export const useOverlays = create<{ overlay: Overlay | null; notice: Notice | null }>(() => ({
  overlay: null,
  notice: null,
}));

export const showOverlay = (overlay: Overlay | null) => useOverlays.setState({ overlay });
export const closeOverlay = () => showOverlay(null);
export const showNotice = (notice: Notice | null) => useOverlays.setState({ notice });
export const showFailure = (error: Error) => showNotice({ error });

/** At the pointer for a right click, and otherwise under what was pressed. */
export function showMenu(event: MouseEvent<HTMLElement>, of: MenuOf): void {
  event.preventDefault();
  const { left, bottom } = event.currentTarget.getBoundingClientRect();
  const [x, y] = event.button === 2 ? [event.clientX, event.clientY] : [left, bottom];
  const opener = (event.target as Element).closest("button") ?? event.currentTarget;
  showOverlay({ kind: "menu", of, x, y, opener });
}
