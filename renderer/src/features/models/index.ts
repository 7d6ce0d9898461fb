import { Boxes } from "lucide-react";
import type { Feature } from "../../app/feature";
import { settingsPage } from "../settings/settingsPage";
import { ModelPicker } from "./ModelPicker";

export const models: Feature = {
  name: "models",
  pages: {
    models: settingsPage(
      { order: 30, icon: Boxes, title: (t) => t("models.title") },
      async () => (await import("./ModelsPage")).ModelsPage,
    ),
  },
  composerControl: ModelPicker,
};
