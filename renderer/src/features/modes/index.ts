import type { Feature } from "../../app/feature";
import { ModePicker } from "./ModePicker";

export const modes: Feature = { name: "modes", composerControl: ModePicker };
