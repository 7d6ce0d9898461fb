import { app, type OnBeforeRequestListenerDetails, type Session } from "electron";
import { APP_URL, isApi, isAppFrame, isFramed } from "./origin.ts";
import type { Supervisor } from "./supervisor.ts";

type Details = Pick<OnBeforeRequestListenerDetails, "url" | "frame" | "resourceType">;

/** Lets the page reach its own files, and its top frame the backend. Everything else is cancelled. */
export function confineNetwork(session: Session, backend: Supervisor): void {
  function isBackendSocket({ url, frame }: Details): boolean {
    return backend.state.status === "ready" && url === backend.state.socketUrl && isAppFrame(frame);
  }

  function isAllowed(details: Details): boolean {
    if (isFramed(details.url)) return details.resourceType !== "mainFrame";
    if (isApi(details.url)) return isAppFrame(details.frame);
    return (
      details.url.startsWith(APP_URL) ||
      /^(blob|data|devtools):/.test(details.url) ||
      isBackendSocket(details)
    );
  }

  session.webRequest.onBeforeSendHeaders({ urls: ["ws://127.0.0.1/*"] }, (details, respond) => {
    const { connection } = backend;
    if (!connection || !isBackendSocket(details)) return respond({ cancel: true });
    const credentials = { Authorization: connection.authorization, Origin: connection.origin };
    respond({ requestHeaders: { ...details.requestHeaders, ...credentials } });
  });

  // Except on macOS, the spell checker downloads its dictionaries, unseen by the filter below.
  if (process.platform !== "darwin") session.setSpellCheckerLanguages([]);
  // WebRTC is unseen by it too. It is made to use a proxy, and nothing can listen on port 0.
  app.on("web-contents-created", (_event, contents) => {
    if (contents.session === session) contents.setWebRTCIPHandlingPolicy("disable_non_proxied_udp");
  });
  const proxied = session.setProxy({
    proxyRules: "127.0.0.1:0",
    proxyBypassRules: "<-loopback>;ws://127.0.0.1",
  });

  // The app's own files need not wait for that, but whatever comes from the backend does.
  session.webRequest.onBeforeRequest((details, respond) => {
    const { url } = details;
    const cancel = !isAllowed(details);
    if (url.startsWith(APP_URL) && !isApi(url) && !isFramed(url)) respond({ cancel });
    else void proxied.then(() => respond({ cancel }));
  });
}
