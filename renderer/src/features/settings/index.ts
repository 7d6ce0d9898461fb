import type { Feature } from "../../app/feature";
import { Appearance } from "./Appearance";
import { SettingsLink, SettingsPage } from "./SettingsPage";

export const settings: Feature = {
  name: "settings",
  pages: { settings: SettingsPage },
  sidebar: SettingsLink,
  settings: Appearance,
};
