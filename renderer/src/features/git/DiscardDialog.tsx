import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { Button } from "../../ui/Button";
import { Modal } from "../../ui/Modal";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Scrollable } from "../../ui/Scrollable";
import { legible } from "../workbench/legible";
import { type Change, of, useGitAction } from "./queries";

interface Props {
  conversation: string;
  changes: Change[];
  onClose: () => void;
}

/** Only the files that it lists are discarded, whatever has changed since it opened. */
export function DiscardDialog({ conversation, changes, onClose }: Props) {
  const { t } = useTranslation();
  const discard = useGitAction(conversation, async () => {
    const body = { paths: changes.map(({ path }) => path) };
    const done = await api.POST("/api/conversations/{id}/git/discard", { ...of(conversation), body });
    onClose();
    return done;
  });
  return (
    <Modal title={t("git.discardTitle", { count: changes.length })} onClose={onClose}>
      <div className="flex min-h-0 flex-col gap-3 px-4 pb-4 text-sm">
        <p className="text-soft">{t("git.discardLead")}</p>
        <Scrollable className="max-h-60 rounded-lg border bg-sunken px-3 py-2">
          {changes.map(({ path, kind }) => (
            <p key={path} className="flex justify-between gap-3">
              <span className="wrap-anywhere">{legible(path)}</span>
              {(kind === "untracked" || kind === "added") && (
                <span className="shrink-0 text-bad text-xs">{t("git.willBeDeleted")}</span>
              )}
            </p>
          ))}
        </Scrollable>
        <ProblemNotice error={discard.error} />
      </div>
      <div className="flex justify-end gap-2 border-t p-3">
        <Button onClick={onClose}>{t("common.cancel")}</Button>
        <Button look="primary" busy={discard.isPending} onClick={() => discard.mutate()}>
          {t("git.discard")}
        </Button>
      </div>
    </Modal>
  );
}
