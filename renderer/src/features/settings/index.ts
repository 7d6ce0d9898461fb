import { Activity, Archive, Palette, Scan, Settings, SlidersHorizontal, ZoomIn, ZoomOut } from "lucide-react";
import type { Feature } from "../../app/feature";
import { navigate } from "../../app/navigation";
import { stepZoom, usePreferences } from "../../app/preferences";
import { i18n } from "../../locales/i18n";
import { BrokenBanner, SettingsWatcher } from "./BrokenBanner";
import { SettingsLink } from "./SettingsLink";
import { settingsPage } from "./settingsPage";

export const settings: Feature = {
  name: "settings",
  pages: {
    settings: settingsPage(
      { order: 10, icon: SlidersHorizontal, title: (t) => t("configuration.general") },
      async () => (await import("./GeneralPage")).GeneralPage,
    ),
    appearance: settingsPage(
      { order: 20, icon: Palette, title: (t) => t("settings.appearance") },
      async () => (await import("./AppearancePage")).AppearancePage,
    ),
    backup: settingsPage(
      { order: 80, icon: Archive, title: (t) => t("backup.title") },
      async () => (await import("./BackupPage")).BackupPage,
    ),
    status: settingsPage(
      { order: 90, icon: Activity, title: (t) => t("health.title") },
      async () => (await import("./StatusPage")).StatusPage,
    ),
  },
  sidebar: SettingsLink,
  watcher: SettingsWatcher,
  tabStrip: BrokenBanner,
  actions: {
    settings: {
      icon: Settings,
      title: () => i18n.t("settings.title"),
      keys: "Mod+,",
      run: () => navigate("settings"),
    },
    status: { icon: Activity, title: () => i18n.t("health.open"), run: () => navigate("status") },
    switchTheme: {
      icon: Palette,
      title: () => i18n.t("configuration.switchTheme"),
      run() {
        const { theme } = usePreferences.getState();
        const dark =
          theme === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
        usePreferences.setState({ theme: dark ? "light" : "dark" });
      },
    },
    zoomIn: {
      icon: ZoomIn,
      title: () => i18n.t("configuration.zoomIn"),
      keys: "Mod+=",
      run: () => stepZoom(1),
    },
    zoomOut: {
      icon: ZoomOut,
      title: () => i18n.t("configuration.zoomOut"),
      keys: "Mod+-",
      run: () => stepZoom(-1),
    },
    zoomReset: {
      icon: Scan,
      title: () => i18n.t("configuration.zoomReset"),
      keys: "Mod+0",
      run: () => usePreferences.setState({ zoom: 1 }),
    },
  },
};
