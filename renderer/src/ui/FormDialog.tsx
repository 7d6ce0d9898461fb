import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./Button";
import { Modal } from "./Modal";
import { ProblemNotice } from "./ProblemNotice";

interface Props {
  title: string;
  confirm: string;
  act: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Closes once `act` has succeeded, and otherwise says why it has not. */
export function FormDialog({ title, confirm, act, onClose, children }: Props) {
  const { t } = useTranslation();
  const acting = useMutation({ mutationFn: act, onSuccess: onClose });
  return (
    <Modal title={title} onClose={onClose}>
      <form
        className="flex min-h-0 flex-col"
        onSubmit={(event) => {
          event.preventDefault();
          acting.mutate();
        }}
      >
        <div className="wrap-anywhere flex min-h-0 flex-col gap-3 overflow-y-auto px-4 pb-4 text-sm">
          {children}
          <ProblemNotice error={acting.error} />
        </div>
        <div className="flex justify-end gap-2 border-t p-3">
          <Button onClick={onClose}>{t("common.cancel")}</Button>
          <Button type="submit" look="primary" busy={acting.isPending}>
            {confirm}
          </Button>
        </div>
      </form>
    </Modal>
  );
}
