import { AppWindow, Camera, Hand, MousePointerClick } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../../app/feature";
import { openTab } from "../../app/panel";
import { i18n } from "../../locales/i18n";
import { settingsPage } from "../settings/settingsPage";
import { Browsing } from "./Browsing";
import { Question } from "./Question";
import { BROWSER } from "./tab";

const TOOLS = [
  [AppWindow, "open read tabs dialog script upload download", "url"],
  [MousePointerClick, "click fill press move", "target"],
  [Camera, "screenshot", "path"],
  [Hand, "hand_over", "reason"],
] as const;

export const browser: Feature = {
  name: "browser",
  dock: Browsing,
  requestCards: { question: Question },
  tools: Object.fromEntries(
    TOOLS.flatMap(([icon, names, subject]) =>
      names.split(" ").map((name) => [`browser_${name}`, { icon, subject }]),
    ),
  ),
  panelTabs: {
    browser: {
      icon: AppWindow,
      title: () => i18n.t("browser.title"),
      Part: lazy(() => import("./LiveBrowser")),
      launch: () => BROWSER.id,
    },
  },
  actions: {
    browser: {
      icon: AppWindow,
      title: () => i18n.t("browser.show"),
      inConversation: true,
      run: (conversation) => openTab(conversation, BROWSER),
    },
  },
  pages: {
    browser: settingsPage(
      { order: 38, icon: AppWindow, title: (t) => t("browser.title") },
      async () => (await import("./BrowserPage")).BrowserPage,
    ),
  },
};
