import { Plug } from "lucide-react";
import { createElement, lazy, Suspense } from "react";
import type { Feature } from "../../app/feature";
import { navigate } from "../../app/navigation";
import { i18n } from "../../locales/i18n";
import { settingsPage } from "../settings/settingsPage";

const Waiting = lazy(() => import("./Waiting"));

export const mcp: Feature = {
  name: "mcp",
  pages: {
    connections: settingsPage(
      { order: 36, icon: Plug, title: (t) => t("mcp.title") },
      async () => (await import("./ConnectionsPage")).ConnectionsPage,
    ),
  },
  actions: {
    connections: { icon: Plug, title: () => i18n.t("mcp.open"), run: () => navigate("connections") },
  },
  composerControl: ({ options: { workspace }, conversation }) =>
    workspace &&
    createElement(Suspense, null, createElement(Waiting, { workspace, status: conversation?.status })),
};
