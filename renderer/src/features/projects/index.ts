import {
  Archive,
  ArrowLeft,
  ArrowRight,
  FolderKanban,
  Pencil,
  Pin,
  SquarePen,
  Trash2,
  Undo2,
  X,
} from "lucide-react";
import { lazy } from "react";
import { conversationQuery, queryClient } from "../../api/queries";
import type { Schemas } from "../../api/types";
import type { Feature } from "../../app/feature";
import { HOME, navigate } from "../../app/navigation";
import { i18n } from "../../locales/i18n";
import { toggleArchived, togglePinned } from "./keeping";
import { closeTabs, reopenTab, stepTab } from "./openTabs";
import { showFailure, showOverlay } from "./overlays";
import { HomeTabs } from "./Tabs";
import { Watcher } from "./Watcher";

const onConversation = (act: (conversation: Schemas["Conversation"]) => void) => ({
  inConversation: true,
  run: (id: string) => void queryClient.fetchQuery(conversationQuery(id)).then(act, showFailure),
});

export const projects: Feature = {
  name: "projects",
  tabStrip: HomeTabs,
  watcher: Watcher,
  pages: { archived: lazy(() => import("./ArchivedPage")) },
  settings: lazy(() => import("./UserFolder")),
  // A browser keeps Ctrl with T, W, N and Tab for its own tabs.
  actions: {
    new: {
      icon: SquarePen,
      title: () => i18n.t("conversation.new"),
      keys: "Mod+Shift+O",
      run: () => navigate(HOME),
    },
    close: {
      icon: X,
      title: () => i18n.t("tabs.close"),
      keys: "Alt+W",
      inConversation: true,
      run: (id) => closeTabs([id]),
    },
    reopen: { icon: Undo2, title: () => i18n.t("tabs.reopen"), keys: "Alt+Shift+W", run: reopenTab },
    next: { icon: ArrowRight, title: () => i18n.t("tabs.next"), keys: "Alt+PageDown", run: () => stepTab(1) },
    previous: {
      icon: ArrowLeft,
      title: () => i18n.t("tabs.previous"),
      keys: "Alt+PageUp",
      run: () => stepTab(-1),
    },
    pin: { icon: Pin, title: () => i18n.t("keeping.pinAction"), ...onConversation(togglePinned) },
    rename: {
      icon: Pencil,
      title: () => i18n.t("keeping.renameTitle"),
      ...onConversation((conversation) => showOverlay({ kind: "rename", conversation })),
    },
    archive: {
      icon: Archive,
      title: () => i18n.t("keeping.archiveAction"),
      ...onConversation(toggleArchived),
    },
    delete: {
      icon: Trash2,
      title: () => i18n.t("keeping.deleteAction"),
      ...onConversation((conversation) => showOverlay({ kind: "delete", conversation })),
    },
    archived: { icon: Archive, title: () => i18n.t("keeping.archived"), run: () => navigate("archived") },
    project: {
      icon: FolderKanban,
      title: () => i18n.t("projects.new"),
      run: () => showOverlay({ kind: "project" }),
    },
  },
};
