import type { Feature } from "../../app/feature";

export const git: Feature = { name: "git" };
