// All that the desktop app adds to the page. Types only, so that the renderer can import this file.

import type { UpdateBridge } from "./update-bridge.ts";

export type BackendState =
  { status: "starting" } | { status: "ready"; socketUrl: string } | { status: "failed"; log: string };

export type Appearance = { theme: "system" | "light" | "dark"; zoom: number };

export type Bridge = {
  /** Shows the system's folder dialog. Null when the user cancels. */
  pickFolder(): Promise<string | null>;
  /** Where a file or folder that the user dropped is on the disk. */
  pathOf(file: File): string;
  backend(): Promise<BackendState>;
  /** Calls the listener on each later change. Returns the function that unsubscribes. */
  onBackend(listener: (state: BackendState) => void): () => void;
  /** Starts a backend that has failed, with a fresh count of tries. */
  restartBackend(): void;
  /** Points to a file in the system's file manager, without opening it. */
  reveal(path: string): void;
  /** Brings the window to the front, even when it is minimised. */
  showWindow(): void;
  /** Zooms the page, and gives the title bar, menus and dialogs its theme. */
  setAppearance(appearance: Appearance): void;
  updates: UpdateBridge;
};

declare global {
  interface Window {
    /** Absent in a browser. */
    deskhand?: Bridge;
  }
}
