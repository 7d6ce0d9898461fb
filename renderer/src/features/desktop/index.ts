import { AppWindow } from "lucide-react";
import { desktop as bridge } from "../../api/desktop";
import type { Feature } from "../../app/feature";
import { settingsPage } from "../settings/settingsPage";
import { Liaison } from "./Liaison";

export const desktop: Feature = {
  name: "desktop",
  ...(bridge && {
    watcher: Liaison,
    pages: {
      desktop: settingsPage(
        { order: 25, icon: AppWindow, title: (t) => t("desktop.title") },
        async () => (await import("./DesktopPage")).DesktopPage,
      ),
    },
  }),
};
