import type { Feature } from "../../app/feature";
import { i18n } from "../../locales/i18n";
import { download, fork, goBack } from "./actions";
import { ConversationMenu } from "./ConversationMenu";
import { showDialog } from "./dialogs";
import { MessageActions } from "./MessageActions";
import { OpenDialog } from "./OpenDialog";

export const history: Feature = {
  name: "history",
  watcher: OpenDialog,
  messageAction: MessageActions,
  conversationAction: ConversationMenu,
  commands: {
    retry: {
      help: () => i18n.t("history.retryHelp"),
      run: (conversation) => goBack({ conversation, action: "retry" }),
    },
    fork: { help: () => i18n.t("history.forkHelp"), run: (conversation) => fork(conversation) },
    clear: {
      help: () => i18n.t("history.clearHelp"),
      run: (conversation) => showDialog({ kind: "clear", conversation }),
    },
    export: {
      help: () => i18n.t("history.exportHelp"),
      run: (conversation, format) => download(conversation, /json/i.test(format) ? "json" : "md"),
    },
  },
};
