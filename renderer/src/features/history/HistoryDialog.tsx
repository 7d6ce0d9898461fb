import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";
import { Caution } from "../../ui/Caution";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Confirmation, Quote } from "./Confirmation";
import { closeDialog, type Dialog } from "./dialogs";
import { GoBackDialog } from "./GoBackDialog";

function LeftAlone({ files }: { files: Schemas["UndoneChanges"] }) {
  const { t } = useTranslation();
  const say = useWords();
  return (
    <Confirmation title={t("history.leftAloneTitle")}>
      <p className="text-soft">{t("restore.undoDone", { count: files.restored.length })}</p>
      {files.conflicts.length > 0 && (
        <Caution>
          {t("restore.leftAlone", { count: files.conflicts.length })}
          {files.conflicts.map(({ path, kept_as }) => (
            <p key={path} className="text-xs">
              <span className="block font-mono">{path}</span>
              {kept_as && <span className="text-soft">{t("history.keptAs", { path: kept_as })}</span>}
            </p>
          ))}
        </Caution>
      )}
      {files.failed.length > 0 && (
        <Caution>
          {files.failed.map(({ path, reason }) => (
            <p key={path}>{t("history.notRestored", { path, reason: say(reason) })}</p>
          ))}
        </Caution>
      )}
    </Confirmation>
  );
}

export function HistoryDialog({ dialog }: { dialog: Dialog }) {
  const { t } = useTranslation();
  switch (dialog.kind) {
    case "back":
      return <GoBackDialog {...dialog} />;
    case "leftAlone":
      return <LeftAlone files={dialog.files} />;
    case "delete": {
      const params = { path: { id: dialog.conversation, message: dialog.message } };
      const act = () =>
        api.DELETE("/api/conversations/{id}/messages/{message}", { params }).then(closeDialog);
      return (
        <Confirmation title={t("history.deleteTitle")} confirm={{ label: t("history.delete"), act }}>
          <Quote text={dialog.text} />
          <p className="text-soft">{t(`history.deleteLead_${dialog.role}`)}</p>
        </Confirmation>
      );
    }
    case "clear": {
      const params = { path: { id: dialog.conversation } };
      const act = () => api.POST("/api/conversations/{id}/clear", { params }).then(closeDialog);
      return (
        <Confirmation title={t("history.clearTitle")} confirm={{ label: t("history.clear"), act }}>
          <p className="text-soft">{t("history.clearLead")}</p>
        </Confirmation>
      );
    }
    case "failed":
      return (
        <Confirmation title={t("history.failedTitle")}>
          <ProblemNotice error={dialog.error} />
        </Confirmation>
      );
  }
}
