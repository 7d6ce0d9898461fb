import type { Feature } from "../../app/feature";

export const terminal: Feature = { name: "terminal" };
