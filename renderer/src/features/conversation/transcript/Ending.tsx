import { useMutation } from "@tanstack/react-query";
import { CirclePause, CircleStop } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../../../api/client";
import { Refusal } from "../../../api/refusal";
import type { Schemas, Status } from "../../../api/types";
import { navigate } from "../../../app/navigation";
import { inBothLanguages, useWords } from "../../../locales/words";
import { Button } from "../../../ui/Button";
import { ProblemNotice } from "../../../ui/ProblemNotice";
import { draftOf } from "../composer/drafts";

interface Props {
  conversation: string;
  status: Status;
  problem?: Schemas["Words"] | null;
  resumable: boolean;
}

/** How a run ended without an answer, and the way on from there. */
export function Ending({ conversation, status, problem, resumable }: Props) {
  const { t } = useTranslation();
  const say = useWords();
  const resume = useMutation({
    mutationFn: () =>
      api.POST("/api/conversations/{id}/resume", {
        params: { path: { id: conversation } },
        body: { model: draftOf(conversation).options.model, mode: draftOf(conversation).options.mode },
      }),
  });
  const failed = status === "failed";
  const button = resumable && (
    <Button busy={resume.isPending} onClick={() => resume.mutate()}>
      {t(failed ? "common.tryAgain" : "conversation.continue")}
    </Button>
  );
  if (failed) {
    const failure = new Refusal(problem ?? inBothLanguages((t) => t("conversation.failed")));
    return (
      <div className="py-2">
        <ProblemNotice error={resume.error ?? failure}>
          {resumable && (
            <>
              {button}
              <Button onClick={() => navigate("models")}>{t("conversation.modelSettings")}</Button>
            </>
          )}
        </ProblemNotice>
      </div>
    );
  }
  const stopped = status === "stopped";
  return (
    <div className="flex flex-col gap-2 py-1.5">
      <div className="flex items-center gap-2 text-sm text-soft">
        {stopped ? <CircleStop className="text-faint" /> : <CirclePause className="text-faint" />}
        <p className="me-2">
          {problem ? say(problem) : t(stopped ? "conversation.stopped" : "conversation.interrupted")}
        </p>
        {button}
      </div>
      <ProblemNotice error={resume.error} />
    </div>
  );
}
