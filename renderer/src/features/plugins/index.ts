import { Puzzle } from "lucide-react";
import { createElement, lazy, Suspense } from "react";
import type { Feature } from "../../app/feature";
import { i18n } from "../../locales/i18n";
import { settingsPage } from "../settings/settingsPage";

const ComposerActions = lazy(() => import("./ComposerActions"));

export const plugins: Feature = {
  name: "plugins",
  pages: {
    plugins: settingsPage(
      { order: 48, icon: Puzzle, title: (t) => t("plugins.title") },
      async () => (await import("./PluginsPage")).PluginsPage,
    ),
  },
  panelTabs: {
    plugin: {
      icon: Puzzle,
      title: ({ id, words }) => words?.[i18n.language === "zh" ? "zh" : "en"] ?? id,
      Part: lazy(() => import("./PluginTab")),
      Launchers: lazy(() => import("./Launchers")),
    },
  },
  card: lazy(() => import("./PluginCard")),
  composerControl: ({ conversation }) =>
    conversation &&
    createElement(Suspense, null, createElement(ComposerActions, { conversation: conversation.id })),
};
