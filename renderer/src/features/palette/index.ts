import type { Feature } from "../../app/feature";
import { Shortcuts } from "./Shortcuts";

export const palette: Feature = { name: "palette", watcher: Shortcuts };
