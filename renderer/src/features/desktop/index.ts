import type { Feature } from "../../app/feature";

export const desktop: Feature = { name: "desktop" };
