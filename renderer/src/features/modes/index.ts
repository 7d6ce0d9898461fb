import type { Feature } from "../../app/feature";
import { CarryOutPlan } from "./CarryOutPlan";
import { ModePicker } from "./ModePicker";

export const modes: Feature = { name: "modes", composerControl: ModePicker, offer: CarryOutPlan };
