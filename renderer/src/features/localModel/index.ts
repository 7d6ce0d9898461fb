import type { Feature } from "../../app/feature";

export const localModel: Feature = { name: "localModel" };
