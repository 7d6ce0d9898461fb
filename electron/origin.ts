import type { WebFrameMain } from "electron";

export const SCHEME = "app";
/** The same on every launch, unlike the backend's port, so what the page stores survives a restart. */
export const APP_URL = `${SCHEME}://deskhand/`;

/** True only for the app's own top frame, never for one that it embeds. */
export function isAppFrame(frame: WebFrameMain | null | undefined): boolean {
  return !!frame && !frame.isDestroyed() && frame.parent === null && frame.url.startsWith(APP_URL);
}

/** A previewed page and its files. The backend serves them by a ticket in the path, without the token. */
export function isFramed(url: string): boolean {
  return url.startsWith(`${APP_URL}api/frames/`);
}

export function isApi(url: string): boolean {
  return url.startsWith(`${APP_URL}api/`);
}
