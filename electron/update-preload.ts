import type { UpdateBridge } from "./update-bridge.ts";

export const updateBridge: UpdateBridge = {};
