import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Modal } from "../../ui/Modal";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { ChangeList } from "./ChangeList";
import { settingsQuery, useRestore } from "./queries";

interface Props {
  title: string;
  /** Without one, the last good settings take the place of a broken file. */
  version?: Schemas["SettingsVersion"];
  onClose: () => void;
}

export function RestoreDialog({ title, version, onClose }: Props) {
  const { t } = useTranslation();
  const state = useQuery(settingsQuery).data;
  const restore = useRestore(onClose);
  return (
    <Modal title={title} onClose={onClose}>
      <div className="flex flex-col gap-4 overflow-y-auto px-4 pb-4 text-sm">
        {version && <ChangeList changes={version.changes} />}
        <p className="wrap-anywhere text-soft">
          {state?.fault
            ? t("backup.editIsKept", { path: `${state.path}.broken` })
            : t("backup.currentIsKept")}
        </p>
        <ProblemNotice error={restore.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{t("common.cancel")}</Button>
          <Button look="primary" busy={restore.isPending} onClick={() => restore.mutate(version?.id ?? null)}>
            {t("backup.restore")}
          </Button>
        </div>
      </div>
    </Modal>
  );
}
