import type { Feature } from "../../app/feature";

export const palette: Feature = { name: "palette" };
