import { HardDrive } from "lucide-react";
import { createElement, lazy, Suspense } from "react";
import type { Feature } from "../../app/feature";
import { settingsPage } from "../settings/settingsPage";

const DataWatcher = lazy(async () => ({ default: (await import("./DataWatcher")).DataWatcher }));

export const backups: Feature = {
  name: "backups",
  pages: {
    data: settingsPage(
      { order: 78, icon: HardDrive, title: (t) => t("data.title") },
      async () => (await import("./DataPage")).DataPage,
    ),
  },
  rescue: lazy(async () => ({ default: (await import("./Rescue")).Rescue })),
  tabStrip: () => createElement(Suspense, null, createElement(DataWatcher)),
};
