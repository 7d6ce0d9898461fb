import type { Feature } from "../../app/feature";
import { FirstRun } from "./FirstRun";

export const onboarding: Feature = { name: "onboarding", gate: FirstRun };
