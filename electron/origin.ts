import type { WebFrameMain } from "electron";

export const SCHEME = "app";
/** The same on every launch, unlike the backend's port, so what the page stores survives a restart. */
export const APP_URL = `${SCHEME}://deskhand/`;

/** True only for the app's own top frame, never for one that it embeds. */
export function isAppFrame(frame: WebFrameMain | null | undefined): boolean {
  return !!frame && !frame.isDestroyed() && frame.parent === null && frame.url.startsWith(APP_URL);
}

export function isApi(url: string): boolean {
  return url.startsWith(`${APP_URL}api/`);
}
