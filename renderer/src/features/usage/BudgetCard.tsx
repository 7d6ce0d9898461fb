import { Wallet } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { RequestCardProps } from "../../app/feature";
import { navigate } from "../../app/navigation";
import { Button } from "../../ui/Button";
import { useAnswering } from "../requests/answering";
import { RequestCard } from "../requests/RequestCard";
import { useFigures } from "./figures";

export function BudgetCard({ id, request: { scope, unit, spent, limit } }: RequestCardProps<"budget">) {
  const { t } = useTranslation();
  const { amount } = useFigures();
  const answering = useAnswering(id);
  const amounts = { spent: amount(spent, unit), limit: amount(limit, unit) };
  return (
    <RequestCard icon={Wallet} title={t(`budgets.${scope}Reached`)} answering={answering}>
      <div>
        <p>
          {t(`budgets.${scope}Spent`, amounts)} {spent < limit && t("budgets.wouldPass")}
        </p>
        {unit === "tokens" && <p className="text-faint text-sm">{t("budgets.onlyUnpriced")}</p>}
      </div>
      <div className="flex flex-wrap gap-2">
        <Button look="primary" onClick={() => answering.answer({ accept: true })}>
          {t("budgets.continue", amounts)}
        </Button>
        <Button onClick={() => answering.answer({ accept: false })}>{t("requests.stop")}</Button>
        <Button look="quiet" className="sm:ms-auto" onClick={() => navigate("budgets")}>
          {t("budgets.change")}
        </Button>
      </div>
    </RequestCard>
  );
}
