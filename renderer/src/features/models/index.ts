import { lazy } from "react";
import type { Feature } from "../../app/feature";
import { FirstRun } from "./FirstRun";
import { ModelPicker } from "./ModelPicker";
import { ModelSettings } from "./ModelSettings";

export const models: Feature = {
  name: "models",
  pages: { models: lazy(async () => ({ default: (await import("./ModelsPage")).ModelsPage })) },
  gate: FirstRun,
  settings: ModelSettings,
  composerControl: ModelPicker,
};
