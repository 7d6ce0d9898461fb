import { useTranslation } from "react-i18next";
import { Button } from "./Button";
import { Modal } from "./Modal";

interface Props {
  title: string;
  lead: string;
  confirm: string;
  onConfirm: () => void;
  onClose: () => void;
}

/** Asks before something typed is lost. */
export function Confirm({ title, lead, confirm, onConfirm, onClose }: Props) {
  const { t } = useTranslation();
  return (
    <Modal title={title} onClose={onClose}>
      <p className="px-4 text-sm text-soft">{lead}</p>
      <div className="flex justify-end gap-2 p-4">
        <Button onClick={onClose}>{t("common.cancel")}</Button>
        <Button
          look="primary"
          onClick={() => {
            onClose();
            onConfirm();
          }}
        >
          {confirm}
        </Button>
      </div>
    </Modal>
  );
}
