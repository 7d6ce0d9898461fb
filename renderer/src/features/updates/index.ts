import { CircleArrowDown } from "lucide-react";
import { lazy } from "react";
import { desktop } from "../../api/desktop";
import type { Feature } from "../../app/feature";
import { settingsPage } from "../settings/settingsPage";
import { UpdateNotice, UpdateWatcher } from "./UpdateNotice";

/** In a browser there is nothing to update: whoever runs the server does that. */
export const updates: Feature = {
  name: "updates",
  ...(desktop && {
    pages: {
      updates: settingsPage(
        { order: 85, icon: CircleArrowDown, title: (t) => t("updates.title") },
        async () => (await import("./UpdatesPage")).UpdatesPage,
      ),
    },
    rescue: lazy(async () => ({ default: (await import("./UpdatesPage")).UpdateRescue })),
    sidebar: UpdateNotice,
    watcher: UpdateWatcher,
  }),
};
