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
      title: ({ id, name }) => name ?? fileName(id),
      Part: lazy(() => import("./FileTab")),
      Mark: lazy(() => import("./text/UnsavedMark")),
      onClose: async (...closing) => (await import("./text/edits")).mayClose(...closing),
    },
    diff: {
      icon: FileDiff,
      title: ({ id }) => i18n.t("diff.tab", { name: fileName(id) }),
      Part: lazy(() => import("./DiffTab")),
    },
  },
};
