import { CirclePause } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { RequestCardProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { useAnswering } from "./answering";
import { RequestCard } from "./RequestCard";

export function StepLimitCard({ id, request }: RequestCardProps<"step_limit">) {
  const { t } = useTranslation();
  const answering = useAnswering(id);
  return (
    <RequestCard icon={CirclePause} title={t("requests.stepLimit")} answering={answering}>
      <p>{t("requests.stepLimitLead", { count: request.steps })}</p>
      <div className="flex gap-2">
        <Button look="primary" onClick={() => answering.answer({ accept: true })}>
          {t("requests.continue")}
        </Button>
        <Button onClick={() => answering.answer({ accept: false })}>{t("requests.stop")}</Button>
      </div>
    </RequestCard>
  );
}
