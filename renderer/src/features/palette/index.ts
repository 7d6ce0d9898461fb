import { Keyboard, Search } from "lucide-react";
import type { Feature } from "../../app/feature";
import { i18n } from "../../locales/i18n";
import { PALETTE_KEYS, toggleOverlay } from "./overlay";
import { SearchLink } from "./SearchLink";
import { Shortcuts } from "./Shortcuts";

export const palette: Feature = {
  name: "palette",
  watcher: Shortcuts,
  shortcut: SearchLink,
  tools: { search_history: { icon: Search, subject: "query" } },
  actions: {
    open: {
      icon: Search,
      title: () => i18n.t("palette.title"),
      keys: PALETTE_KEYS,
      run: () => toggleOverlay("palette"),
    },
    sheet: {
      icon: Keyboard,
      title: () => i18n.t("shortcuts.title"),
      keys: "Mod+/",
      run: () => toggleOverlay("sheet"),
    },
  },
};
