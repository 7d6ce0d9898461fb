import { create } from "zustand";
import type { PanelTab } from "../../app/panel";

export const BROWSER: PanelTab = { kind: "browser", id: "" };

/** The conversation whose browser the user has asked to take over, until its tab has done so. */
export const useTakeOver = create<{ conversation?: string }>(() => ({}));
