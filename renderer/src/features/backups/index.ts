import type { Feature } from "../../app/feature";

export const backups: Feature = { name: "backups" };
