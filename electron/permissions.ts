import type { Session } from "electron";
import { APP_URL } from "./origin.ts";

const GRANTED = new Set(["clipboard-sanitized-write", "fullscreen"]);

function isGranted(permission: string, from: { isMainFrame: boolean; requestingUrl?: string }): boolean {
  return GRANTED.has(permission) && from.isMainFrame && !!from.requestingUrl?.startsWith(APP_URL);
}

/** Electron grants everything by default. The app needs only Copy and full-screen video. */
export function restrictPermissions(session: Session): void {
  session.setPermissionCheckHandler((_contents, permission, _origin, from) => isGranted(permission, from));
  session.setPermissionRequestHandler((_contents, permission, respond, from) =>
    respond(isGranted(permission, from)),
  );
}
