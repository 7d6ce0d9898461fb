import type { Feature } from "../../app/feature";

export const workbench: Feature = { name: "workbench" };
