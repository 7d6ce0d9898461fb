import type { Feature } from "../../app/feature";

export const history: Feature = { name: "history" };
