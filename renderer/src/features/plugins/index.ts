import type { Feature } from "../../app/feature";

export const plugins: Feature = { name: "plugins" };
