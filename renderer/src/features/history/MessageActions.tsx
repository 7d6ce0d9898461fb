import { useMutation } from "@tanstack/react-query";
import { GitBranch, History, type LucideIcon, Pencil, RefreshCw, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { MessageProps } from "../../app/feature";
import { IconButton } from "../../ui/Button";
import { fork, goBack } from "./actions";
import { showDialog, showFailure } from "./dialogs";
import { MessageEditor } from "./MessageEditor";

/** While a run works, its past can be copied but not changed. */
export function MessageActions({ conversation, status, number: message, role, text, replace }: MessageProps) {
  const { t } = useTranslation();
  const acting = useMutation({ mutationFn: async (act: () => unknown) => act(), onError: showFailure });
  const button = (icon: LucideIcon, label: string, act: () => unknown) => (
    <IconButton
      icon={icon}
      label={label}
      className="*:size-3.5"
      onClick={() => acting.isPending || acting.mutate(act)}
    />
  );
  const [idle, own] = [status !== "running", role === "user"];
  const edit = () =>
    replace(<MessageEditor {...{ conversation, message, text }} close={() => replace(null)} />);
  return (
    <>
      {idle && own && button(Pencil, t("history.edit"), edit)}
      {idle &&
        button(RefreshCw, t("history.retry"), () => goBack({ conversation, message, action: "retry" }))}
      {idle &&
        own &&
        button(History, t("history.rewindHere"), () => goBack({ conversation, message, action: "rewind" }))}
      {button(GitBranch, t("history.forkHere"), () => fork(conversation, message))}
      {idle &&
        button(Trash2, t("history.deleteMessage"), () =>
          showDialog({ kind: "delete", conversation, message, role, text }),
        )}
    </>
  );
}
