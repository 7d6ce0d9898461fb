import type { Feature } from "../../app/feature";

export const usage: Feature = { name: "usage" };
