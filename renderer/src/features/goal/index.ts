import type { Feature } from "../../app/feature";

export const goal: Feature = { name: "goal" };
