import { useQuery } from "@tanstack/react-query";
import { Ellipsis, Eraser, FileBraces, FileText, GitBranch, Shrink } from "lucide-react";
import { useTranslation } from "react-i18next";
import { conversationQuery } from "../../api/queries";
import type { Status } from "../../api/types";
import { IconButton } from "../../ui/Button";
import { Menu, MenuItem, MenuSeparator } from "../../ui/Menu";
import { sendPrompt } from "../conversation/composer/sending";
import { feedOf } from "../conversation/log/feed";
import { nextMode } from "../conversation/log/story";
import { KeepingItems } from "../projects/KeepingItems";
import { download, fork } from "./actions";
import { showDialog, showFailure } from "./dialogs";

export function ConversationMenu({ conversation: id, status }: { conversation: string; status: Status }) {
  const { t } = useTranslation();
  const conversation = useQuery(conversationQuery(id)).data;
  const compact = () =>
    sendPrompt({ id, status, mode: nextMode(feedOf(id).store.getState().story) }, "/compact");
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={t("history.menu")} />}>
      <MenuItem
        icon={GitBranch}
        label={t("history.fork")}
        detail={t("history.forkHelp")}
        onSelect={() => fork(id).catch(showFailure)}
      />
      <MenuItem
        icon={Shrink}
        label={t("history.compact")}
        detail={t("history.compactHelp")}
        onSelect={() => compact().catch(showFailure)}
      />
      <MenuSeparator />
      <MenuItem icon={FileText} label={t("history.exportMarkdown")} onSelect={() => download(id, "md")} />
      <MenuItem icon={FileBraces} label={t("history.exportJson")} onSelect={() => download(id, "json")} />
      {status !== "running" && (
        <>
          <MenuSeparator />
          <MenuItem
            icon={Eraser}
            label={t("history.clear")}
            detail={t("history.clearHelp")}
            onSelect={() => showDialog({ kind: "clear", conversation: id })}
          />
        </>
      )}
      <MenuSeparator />
      {conversation && <KeepingItems conversation={conversation} />}
    </Menu>
  );
}
