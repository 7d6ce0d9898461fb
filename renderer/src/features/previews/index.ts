import type { Feature } from "../../app/feature";

export const previews: Feature = { name: "previews" };
