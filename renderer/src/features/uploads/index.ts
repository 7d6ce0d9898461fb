import type { Feature } from "../../app/feature";

export const uploads: Feature = { name: "uploads" };
