import type { Feature } from "../../app/feature";

export const projects: Feature = { name: "projects" };
