import { lazy } from "react";
import type { Feature } from "../../app/feature";

export const localModel: Feature = {
  name: "localModel",
  modelSource: lazy(async () => ({ default: (await import("./LocalOffer")).LocalOffer })),
  settings: lazy(async () => ({ default: (await import("./LocalSettings")).LocalSettings })),
};
