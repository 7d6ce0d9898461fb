import type { Feature } from "../../app/feature";

export const github: Feature = { name: "github" };
