import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { Modal } from "../../ui/Modal";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { closeDialog } from "./dialogs";

interface Props {
  title: string;
  /** Without it there is nothing to decide, and the dialog can only be closed. */
  confirm?: { label: string; act: () => Promise<unknown> };
  children: ReactNode;
}

export function Confirmation({ title, confirm, children }: Props) {
  const { t } = useTranslation();
  const acting = useMutation({ mutationFn: async () => confirm?.act() });
  return (
    <Modal title={title} onClose={closeDialog}>
      <form
        className="flex min-h-0 flex-col"
        onSubmit={(event) => {
          event.preventDefault();
          acting.mutate();
        }}
      >
        <div className="flex min-h-0 flex-col gap-3 overflow-y-auto px-4 pb-4 text-sm">
          {children}
          <ProblemNotice error={acting.error} />
        </div>
        <div className="flex justify-end gap-2 border-t p-3">
          <Button onClick={closeDialog}>{t(confirm ? "common.cancel" : "history.ok")}</Button>
          {confirm && (
            <Button type="submit" look="primary" busy={acting.isPending}>
              {confirm.label}
            </Button>
          )}
        </div>
      </form>
    </Modal>
  );
}

export function Quote({ text }: { text: string }) {
  if (!text) return null;
  return (
    <blockquote className="shrink-0 rounded-lg bg-wash px-3 py-2">
      <p className="wrap-anywhere line-clamp-3 whitespace-pre-wrap">{text.slice(0, 1000)}</p>
    </blockquote>
  );
}
