import { SquareTerminal } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../../app/feature";
import { i18n } from "../../locales/i18n";
import { OpenQuestion } from "./OpenQuestion";
import { close, launch, toggle } from "./tabs";

export const terminal: Feature = {
  name: "terminal",
  watcher: OpenQuestion,
  panelTabs: {
    terminal: {
      icon: SquareTerminal,
      title: ({ id }) =>
        Number(id) > 1 ? i18n.t("terminal.numbered", { number: id }) : i18n.t("terminal.title"),
      Part: lazy(() => import("./TerminalTab")),
      launch,
      onClose: close,
    },
  },
  actions: {
    terminal: {
      icon: SquareTerminal,
      title: () => i18n.t("terminal.toggle"),
      keys: "Control+`",
      inConversation: true,
      run: toggle,
    },
  },
};
