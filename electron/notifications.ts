import { BrowserWindow, Notification } from "electron";
import type { Activity } from "./activity.ts";
import { say } from "./language.ts";
import { order } from "./orders.ts";
import { remembered } from "./remembered.ts";

const MOST_KEPT = 50;

// A notification that has been garbage-collected no longer reports its click.
const kept = new Map<string, Notification>();

function withdraw(subject: string): void {
  kept.get(subject)?.close();
  kept.delete(subject);
}

/** Linux desktops read a body as markup. */
function inert(text: string): string {
  if (process.platform !== "linux") return text;
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Replaces the last one about the same subject. */
export function notify(subject: string, title: string, body: string, onClick: () => void): void {
  if (!Notification.isSupported()) return;
  for (const old of [subject, ...[...kept.keys()].slice(0, -MOST_KEPT)]) withdraw(old);
  const notification = new Notification({ title, body: inert(body) });
  kept.set(subject, notification);
  notification.on("click", onClick).show();
}

export function announce({ announcement, withdrawn }: Activity): void {
  if (withdrawn) withdraw(withdrawn);
  if (!announcement) return;
  const { conversation, title, body } = announcement;
  const isLooking = BrowserWindow.getAllWindows().some((window) => window.isVisible() && window.isFocused());
  if (isLooking || !remembered().notify) withdraw(conversation);
  else notify(conversation, say(title.en, title.zh), say(body.en, body.zh), () => order({ conversation }));
}
