import type { Feature } from "../../app/feature";
import { FirstRun } from "./FirstRun";
import { ModelPicker } from "./ModelPicker";
import { ModelSettings } from "./ModelSettings";

export const models: Feature = {
  name: "models",
  gate: FirstRun,
  settings: ModelSettings,
  composerControl: ModelPicker,
};
