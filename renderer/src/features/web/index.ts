import type { Feature } from "../../app/feature";

export const web: Feature = { name: "web" };
