import { FolderTree, PanelLeft, PanelRight } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../../app/feature";
import { toggleSidebar } from "../../app/layout";
import { i18n } from "../../locales/i18n";
import { AgentTabs } from "./AgentTabs";
import { Beside } from "./Beside";
import { FILES, PanelToggle, showFiles, togglePanel } from "./PanelToggle";

export const workbench: Feature = {
  name: "workbench",
  beside: Beside,
  watcher: AgentTabs,
  tools: { workspace_tab: { icon: PanelRight, subject: "path", opens: true } },
  conversationAction: PanelToggle,
  panelTabs: {
    files: {
      icon: FolderTree,
      title: () => i18n.t("tree.title"),
      Part: lazy(() => import("./tree/FilesTab")),
      launch: () => FILES.id,
    },
  },
  actions: {
    sidebar: {
      icon: PanelLeft,
      title: () => i18n.t("layout.toggleSidebar"),
      keys: "Mod+B",
      run: toggleSidebar,
    },
    panel: {
      icon: PanelRight,
      title: () => i18n.t("panel.toggle"),
      keys: "Mod+J",
      inConversation: true,
      run: togglePanel,
    },
    files: {
      icon: FolderTree,
      title: () => i18n.t("tree.open"),
      keys: "Mod+Shift+E",
      inConversation: true,
      run: showFiles,
    },
  },
};
