import { useEffect, useRef } from "react";
import { desktop } from "../../api/desktop";
import { conversationsQuery, queryClient } from "../../api/queries";
import type { Request, Schemas } from "../../api/types";
import { navigate } from "../../app/navigation";
import { i18n } from "../../locales/i18n";
import { useWords } from "../../locales/words";
import { useWaiting } from "./waiting";

function gist(request: Request, say: ReturnType<typeof useWords>): string {
  if (request.kind === "question") return request.question;
  if (request.kind === "step_limit") return i18n.t("requests.stepLimit");
  if (request.kind === "budget") return i18n.t(`budgets.${request.scope}Reached`);
  return i18n.t("inbox.approve", { what: request.items.map(({ title }) => say(title)).join("; ") });
}

function notify({ id, conversation }: Schemas["PendingRequest"], body: string): void {
  const summary = queryClient.getQueryData(conversationsQuery.queryKey)?.find((c) => c.id === conversation);
  // The tag keeps several tabs from each showing their own.
  const notification = new Notification(summary?.title || i18n.t("status.waiting"), { body, tag: id });
  notification.onclick = () => {
    navigate("conversation", conversation);
    if (desktop) desktop.showWindow();
    else focus();
    notification.close();
  };
}

/** Tells the desktop about each request that arrives while the user is in another window. */
export function Notifier() {
  const say = useWords();
  const waiting = useWaiting().data;
  const known = useRef<Set<string>>(undefined);
  useEffect(() => {
    if (!waiting) return;
    const before = known.current;
    known.current = new Set(waiting.map(({ id }) => id));
    if (!before || document.hasFocus() || globalThis.Notification?.permission !== "granted") return;
    try {
      for (const pending of waiting) if (!before.has(pending.id)) notify(pending, gist(pending.request, say));
    } catch (error) {
      // Chrome on Android grants the permission, and then lets only a service worker use it.
      reportError(error);
    }
  }, [waiting, say]);
  return null;
}
