import { create } from "zustand";
import { persist } from "zustand/middleware";

interface Layout {
  sidebarCollapsed: boolean;
  /** The workspace panel's share of the page, in percent. */
  panelShare: number;
}

export const useLayout = create<Layout>()(
  persist((): Layout => ({ sidebarCollapsed: false, panelShare: 45 }), { name: "deskhand.layout" }),
);

export function toggleSidebar(): void {
  useLayout.setState(({ sidebarCollapsed }) => ({ sidebarCollapsed: !sidebarCollapsed }));
}
