import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Refusal } from "../../../api/refusal";
import { closeTab, type PanelTab } from "../../../app/panel";
import { Button } from "../../../ui/Button";
import { Confirm } from "../../../ui/Confirm";
import { Modal } from "../../../ui/Modal";
import { ProblemNotice } from "../../../ui/ProblemNotice";
import type { Named } from "../file";
import { fileName } from "../fileName";
import { amend, discard, save, useEdit } from "./edits";

const CONFLICT = 409;

/** The bar under a file with unsaved edits, and the question on closing it. */
export function Saving({ file, tab }: { file: Named; tab: PanelTab }) {
  const { t } = useTranslation();
  const edit = useEdit(file, (edit) => edit);
  const [discarding, setDiscarding] = useState(false);
  if (!edit) return null;
  const conflict = edit.failure instanceof Refusal && edit.failure.status === CONFLICT;
  const close = () => closeTab(file.conversation, tab);
  const stay = () => amend(file, { closing: false });
  return (
    <div className="flex flex-col gap-2 border-t bg-sunken p-2">
      <ProblemNotice error={edit.failure ?? null}>
        {conflict && (
          <>
            <Button busy={edit.saving} onClick={() => save(file, true)}>
              {t("preview.overwrite")}
            </Button>
            <Button onClick={() => discard(file)}>{t("preview.takeDisk")}</Button>
          </>
        )}
      </ProblemNotice>
      {!conflict && (
        <div className="flex items-center gap-2 ps-1">
          <span className="flex-1 truncate text-sm text-soft">{t("preview.unsaved")}</span>
          <Button look="quiet" onClick={() => setDiscarding(true)}>
            {t("preview.discard")}
          </Button>
          <Button look="primary" busy={edit.saving} onClick={() => save(file)}>
            {t("common.save")}
          </Button>
        </div>
      )}
      {discarding && (
        <Confirm
          title={t("preview.discardTitle", { name: fileName(file.path) })}
          lead={t("preview.discardLead")}
          confirm={t("preview.discard")}
          onConfirm={() => discard(file)}
          onClose={() => setDiscarding(false)}
        />
      )}
      {edit.closing && (
        <Modal title={t("preview.saveTitle", { name: fileName(file.path) })} onClose={stay}>
          <p className="px-4 text-sm text-soft">{t("preview.saveLead")}</p>
          <div className="flex justify-end gap-2 p-4">
            <Button onClick={stay}>{t("common.cancel")}</Button>
            <Button
              onClick={() => {
                discard(file);
                close();
              }}
            >
              {t("preview.discard")}
            </Button>
            <Button look="primary" onClick={async () => (await save(file)) && close()}>
              {t("common.save")}
            </Button>
          </div>
        </Modal>
      )}
    </div>
  );
}
