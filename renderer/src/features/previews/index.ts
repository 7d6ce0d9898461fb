import { FileDiff, FileText } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../../app/feature";
import { i18n } from "../../locales/i18n";
import { fileName } from "./fileName";

export const previews: Feature = {
  name: "previews",
  panelTabs: {
    file: {
      icon: FileText,
      title: ({ id }) => fileName(id),
      Part: lazy(() => import("./FileTab")),
      onClose: async (conversation, tab) => (await import("./text/edits")).mayClose(conversation, tab),
    },
    diff: {
      icon: FileDiff,
      title: ({ id }) => i18n.t("diff.tab", { name: fileName(id) }),
      Part: lazy(() => import("./DiffTab")),
    },
  },
};
