import type { Feature } from "../../app/feature";

export const updates: Feature = { name: "updates" };
