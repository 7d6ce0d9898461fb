import type { Feature } from "../../app/feature";

export const skills: Feature = { name: "skills" };
