import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { Modal } from "../../ui/Modal";
import type { Question } from "./tabs";

export default function CloseDialog({ running, answer }: Question) {
  const { t } = useTranslation();
  return (
    <Modal title={t("terminal.closeTitle")} onClose={() => answer(false)}>
      <div className="flex flex-col gap-2 px-4 pb-4 text-sm">
        <p>{t("terminal.closeLead")}</p>
        <p className="rounded-lg bg-wash px-3 py-2">
          <code className="wrap-anywhere line-clamp-3">{running.join(", ")}</code>
        </p>
      </div>
      <div className="flex justify-end gap-2 border-t p-3">
        <Button onClick={() => answer(false)}>{t("common.cancel")}</Button>
        <Button look="primary" onClick={() => answer(true)}>
          {t("terminal.close")}
        </Button>
      </div>
    </Modal>
  );
}
