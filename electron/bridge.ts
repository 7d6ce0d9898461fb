// All that the desktop app adds to the page. Types only, so that the renderer can import this file.

import type { UpdateBridge } from "./update-bridge.ts";

export type BackendState =
  { status: "starting" } | { status: "ready"; socketUrl: string } | { status: "failed"; log: string };

export type Appearance = { theme: "system" | "light" | "dark"; zoom: number };

/** How the app behaves outside its window. `shortcut` is such as "Mod+Shift+Space", or empty for none. */
export type Habits = {
  language: "en" | "zh" | null;
  closeToTray: boolean;
  notify: boolean;
  keepAwake: boolean;
  shortcut: string;
};

/** `closing` is where a closed window can go on this desktop. */
export type Standing = { habits: Habits; closing: "dock" | "tray" | "quit"; shortcutWorks: boolean };

/** From a menu, the tray, a notification or the global shortcut. `action` is such as "projects.new". */
export type PageOrder = { action: string } | { page: string } | { conversation: string };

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
  /** While it has failed: asks for a backup, restores it and starts again. Gives the reason if that is refused. */
  restoreBackup(): Promise<string | null>;
  /** Points to a file in the system's file manager, without opening it. */
  reveal(path: string): void;
  /** Zooms the page, and gives the title bar, menus and dialogs its theme. */
  setAppearance(appearance: Appearance): void;
  standing(): Promise<Standing>;
  /** False if a new shortcut is taken, in which case the old one stays. */
  setHabits(changes: Partial<Habits>): Promise<boolean>;
  /** Also gives the listener an order that came before it. Returns the function that unsubscribes. */
  onOrder(listener: (order: PageOrder) => void): () => void;
  updates: UpdateBridge;
};

declare global {
  interface Window {
    /** Absent in a browser. */
    deskhand?: Bridge;
  }
}
