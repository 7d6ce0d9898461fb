import { useMutation } from "@tanstack/react-query";
import { Clock, ListEnd } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../../../api/client";
import type { Schemas } from "../../../api/types";
import { ProblemNotice } from "../../../ui/ProblemNotice";
import { draftOf, editDraft } from "../composer/drafts";
import { BUBBLE } from "./UserMessage";

export function QueuedMessage({ event }: { event: Schemas["MessageQueued"] }) {
  const { t } = useTranslation();
  const { conversation: id, number, text, later } = event;
  const withdraw = useMutation({
    mutationFn: () =>
      api.DELETE("/api/conversations/{id}/queue/{number}", { params: { path: { id, number } } }),
    onSuccess() {
      if (!draftOf(id).text.trim()) editDraft(id, { text });
    },
  });
  const Icon = later ? ListEnd : Clock;
  return (
    <div className="flex flex-col items-end gap-1 pt-4">
      <p className={`${BUBBLE} border border-edge border-dashed text-soft`}>{text}</p>
      <p className="flex items-center gap-1 text-faint text-xs">
        <Icon className="size-3" />
        <span>{t(later ? "conversation.queuedForLater" : "conversation.queued")}</span>
        <button
          type="button"
          disabled={withdraw.isPending}
          onClick={() => withdraw.mutate()}
          className="ms-2 rounded-sm text-accent hover:underline disabled:opacity-45"
        >
          {t("conversation.withdraw")}
        </button>
      </p>
      <ProblemNotice error={withdraw.error} />
    </div>
  );
}
