import { create } from "zustand";
import { persist } from "zustand/middleware";

export const HOME = "home";

interface Navigation {
  page: string;
  id: string;
  /** Whether the sidebar is slid out, on a screen too narrow to keep it in view. */
  drawer: boolean;
}

export const useNavigation = create<Navigation>()(
  persist((): Navigation => ({ page: HOME, id: "", drawer: false }), {
    name: "deskhand.navigation",
    partialize: ({ page, id }) => ({ page, id }),
  }),
);

export function navigate(page: string, id = ""): void {
  useNavigation.setState({ page, id, drawer: false });
}

export function showDrawer(drawer: boolean): void {
  useNavigation.setState({ drawer });
}
