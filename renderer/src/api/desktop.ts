import type { Bridge } from "../../../electron/bridge";

/** What only Electron can do. In a browser there is none. */
export const desktop = (globalThis as { deskhand?: Bridge }).deskhand;
