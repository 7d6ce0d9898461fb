import { shell, type WebContents } from "electron";
import { APP_URL, isFramed } from "./origin.ts";

// Links come from models and web pages, and any other scheme could start a local program.
const OPENED = new Set(["http:", "https:", "mailto:"]);

function openOutside(link: string): void {
  if (!URL.canParse(link)) return;
  const url = new URL(link);
  if (OPENED.has(url.protocol)) shell.openExternal(url.href).catch(console.error);
}

/** Keeps a window on the app, and hands its links to the user's browser or mail program. */
export function routeLinks(contents: WebContents): void {
  contents.setWindowOpenHandler(({ url }) => {
    openOutside(url);
    return { action: "deny" };
  });
  contents.on("will-frame-navigate", (event) => {
    if (!event.isMainFrame && !isFramed(event.url) && event.url !== "about:srcdoc") event.preventDefault();
  });
  contents.on("will-navigate", (event) => {
    const isReload = event.url.split("#")[0] === APP_URL;
    if (isReload) return;
    event.preventDefault();
    openOutside(event.url);
  });
}
