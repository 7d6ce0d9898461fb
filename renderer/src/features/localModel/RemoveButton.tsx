import { Trash2, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "../../ui/Button";
import { Modal } from "../../ui/Modal";
import { bytes } from "./bytes";
import type { LocalModel } from "./queries";

/** Asks first, unless all there is to remove is a failure. */
export function RemoveButton({ model, onRemove }: { model: LocalModel; onRemove: () => void }) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const { name, state, size, kept } = model;
  if (state === "offered") return <IconButton icon={X} label={t("localModel.dismiss")} onClick={onRemove} />;
  return (
    <>
      <IconButton icon={Trash2} label={t("localModel.remove", { name })} onClick={() => setAsking(true)} />
      {asking && (
        <Modal title={t("localModel.removeTitle", { name })} onClose={() => setAsking(false)}>
          <p className="px-4 text-soft">
            {t("localModel.removeLead", { size: bytes(kept + (state === "ready" ? size : 0)) })}
          </p>
          <div className="flex justify-end gap-2 p-4">
            <Button onClick={() => setAsking(false)}>{t("common.cancel")}</Button>
            <Button
              look="primary"
              onClick={() => {
                setAsking(false);
                onRemove();
              }}
            >
              {t("localModel.removeConfirm")}
            </Button>
          </div>
        </Modal>
      )}
    </>
  );
}
