import { protocol, type Session } from "electron";
import { proxyToBackend } from "./api-proxy.ts";
import { isApi, SCHEME } from "./origin.ts";
import type { Supervisor } from "./supervisor.ts";
import { serveWebApp } from "./web-app.ts";

/** Electron takes this only before it is ready. */
export function declareScheme(): void {
  protocol.registerSchemesAsPrivileged([
    {
      scheme: SCHEME,
      privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true },
    },
  ]);
}

export function serveScheme(session: Session, backend: Supervisor): void {
  session.protocol.handle(SCHEME, (request) =>
    isApi(request.url) ? proxyToBackend(request, backend) : serveWebApp(request),
  );
}
