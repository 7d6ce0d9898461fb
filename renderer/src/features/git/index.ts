import { GitBranch } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../../app/feature";
import { openTab } from "../../app/panel";
import { i18n } from "../../locales/i18n";

const CHANGES = { kind: "changes", id: "" };
const TOOLS =
  "add branch checkout clone commit diff fetch init log merge pull push revert show stash status worktree";

export const git: Feature = {
  name: "git",
  tools: Object.fromEntries(TOOLS.split(" ").map((name) => [`git_${name}`, { icon: GitBranch }])),
  panelTabs: {
    changes: {
      icon: GitBranch,
      title: () => i18n.t("git.title"),
      Part: lazy(() => import("./ChangesTab")),
      launch: () => CHANGES.id,
    },
  },
  actions: {
    changes: {
      icon: GitBranch,
      title: () => i18n.t("git.open"),
      keys: "Mod+Shift+G",
      inConversation: true,
      run: (conversation) => openTab(conversation, CHANGES),
    },
  },
};
