import type { Feature } from "../../app/feature";

export const mcp: Feature = { name: "mcp" };
