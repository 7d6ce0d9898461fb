import { useEffect } from "react";
import { socket } from "../../api/connection";
import { desktop } from "../../api/desktop";
import type { Schemas } from "../../api/types";
import { navigate } from "../../app/navigation";
import { i18n } from "../../locales/i18n";

function onData({ announcement }: Schemas["Activity"]): void {
  if (!announcement || document.hasFocus() || globalThis.Notification?.permission !== "granted") return;
  const { id, conversation, title, body } = announcement;
  const language = i18n.language === "zh" ? "zh" : "en";
  try {
    // The tag keeps several tabs from each showing their own.
    const notification = new Notification(title[language], { body: body[language], tag: id });
    notification.onclick = () => {
      navigate("conversation", conversation);
      focus();
      notification.close();
    };
  } catch (error) {
    // Chrome on Android grants the permission, and then lets only a service worker use it.
    reportError(error);
  }
}

/** Shows the backend's announcements in a browser. Electron shows them itself, even with no window. */
export function Notifier() {
  useEffect(() => (desktop ? undefined : socket.live("activity", {}, { onData }).close), []);
  return null;
}
