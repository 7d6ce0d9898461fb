import { lazy } from "react";
import type { Feature } from "../../app/feature";
import { InboxLink } from "./InboxLink";
import { Notifier } from "./Notifier";

export const inbox: Feature = {
  name: "inbox",
  pages: { inbox: lazy(async () => ({ default: (await import("./InboxPage")).InboxPage })) },
  shortcut: InboxLink,
  watcher: Notifier,
};
