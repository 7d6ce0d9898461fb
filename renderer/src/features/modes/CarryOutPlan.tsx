import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { DockProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";

export function CarryOutPlan({ conversation, mode, status }: DockProps) {
  const { t } = useTranslation();
  const start = useMutation({
    mutationFn: () =>
      api.POST("/api/runs", {
        body: { conversation, prompt: t("modes.carryOutPrompt"), mode: "execute", origin: "app" },
      }),
  });
  if (mode !== "plan" || status !== "done") return null;
  return (
    <div className="flex flex-col gap-2 pt-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Button look="primary" busy={start.isPending} onClick={() => start.mutate()}>
          <Play />
          {t("modes.carryOut")}
        </Button>
        <p className="text-faint text-sm">{t("modes.carryOutDetail")}</p>
      </div>
      <ProblemNotice error={start.error} />
    </div>
  );
}
