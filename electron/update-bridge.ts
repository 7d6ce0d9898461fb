// What the page can know and do about updates. Types only, so that the renderer can import this file.

export type UpdateFailure = "check" | "download" | "damaged" | "install";

export type UpdateStage =
  /** A `local` build has no feed. An `unpacked` one has, but no installer put it where it is. */
  | { status: "off"; why: "local" | "unpacked" }
  | { status: "unchecked" | "checking" }
  | { status: "current"; checkedAt: number }
  | { status: "downloading"; next: string; percent: number }
  /** It is `waiting` once the user has agreed, for as long as a run is active. */
  | { status: "ready" | "waiting" | "installing"; next: string }
  | { status: "failed"; failure: UpdateFailure; detail: string };

export type UpdateState = UpdateStage & { version: string };

export type UpdateBridge = {
  /** Calls the listener with the state now and on each change. Returns the function that unsubscribes. */
  follow(listener: (state: UpdateState) => void): () => void;
  /** Calls the listener when the user asks a menu to check. Returns the function that unsubscribes. */
  onAsked(listener: () => void): () => void;
  /** Looks for a newer version, and downloads it. */
  check(): void;
  /** Agrees to restart into the downloaded version, as soon as no run is active. */
  install(): void;
  /** Takes that agreement back. */
  postpone(): void;
};
