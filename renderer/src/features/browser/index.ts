import type { Feature } from "../../app/feature";

export const browser: Feature = { name: "browser" };
