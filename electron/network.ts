import type { OnBeforeRequestListenerDetails, Session } from "electron";
import { APP_URL, isApi, isAppFrame } from "./origin.ts";
import type { Supervisor } from "./supervisor.ts";

type Details = Pick<OnBeforeRequestListenerDetails, "url" | "frame" | "resourceType">;

/** Lets the page reach its own files, and its top frame the backend. Everything else is cancelled. */
export async function confineNetwork(session: Session, backend: Supervisor): Promise<void> {
  function isBackendSocket({ url, frame }: Details): boolean {
    return backend.state.status === "ready" && url === backend.state.socketUrl && isAppFrame(frame);
  }

  function isAllowed(details: Details): boolean {
    if (isApi(details.url)) return isAppFrame(details.frame);
    return (
      details.url.startsWith(APP_URL) ||
      /^(blob|data|devtools):/.test(details.url) ||
      isBackendSocket(details)
    );
  }

  session.webRequest.onBeforeRequest((details, respond) => respond({ cancel: !isAllowed(details) }));

  session.webRequest.onBeforeSendHeaders({ urls: ["ws://127.0.0.1/*"] }, (details, respond) => {
    const { connection } = backend;
    if (!connection || !isBackendSocket(details)) return respond({ cancel: true });
    const credentials = { Authorization: connection.authorization, Origin: connection.origin };
    respond({ requestHeaders: { ...details.requestHeaders, ...credentials } });
  });

  // Except on macOS, the spell checker downloads its dictionaries, unseen by the filter above.
  if (process.platform !== "darwin") session.setSpellCheckerLanguages([]);
  await session.setProxy({ mode: "direct" });
}
