import { HardDriveDownload } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../../app/feature";
import { settingsPage } from "../settings/settingsPage";

export const localModel: Feature = {
  name: "localModel",
  pages: {
    localModels: settingsPage(
      { order: 35, icon: HardDriveDownload, title: (t) => t("configuration.localModels") },
      async () => (await import("./LocalSettings")).LocalSettings,
    ),
  },
  modelSource: lazy(async () => ({ default: (await import("./LocalOffer")).LocalOffer })),
};
