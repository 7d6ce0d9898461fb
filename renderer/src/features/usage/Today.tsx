import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { type Unit, useFigures } from "./figures";
import { Meter } from "./Meter";

const NEARLY = 0.8;

function Spent({
  label,
  spent,
  limit,
  unit,
}: {
  label: string;
  spent: number;
  limit?: number | null;
  unit: Unit;
}) {
  const { t } = useTranslation();
  const { amount, count } = useFigures();
  return (
    <div>
      <dt className="text-faint text-xs">{label}</dt>
      <dd className="flex flex-col gap-1.5 tabular-nums">
        <p>
          <span className="font-medium">{amount(spent, unit)}</span>{" "}
          <span className="text-faint text-sm">
            {limit
              ? t("budgets.of", { limit: unit === "tokens" ? count(limit) : amount(limit, unit) })
              : t("budgets.unlimited")}
          </span>
        </p>
        {limit && <Meter share={spent / limit} colour={spent >= limit * NEARLY ? "bg-warn" : undefined} />}
      </dd>
    </div>
  );
}

/** Today's spending against the daily limits. */
export function Today({ budgets: { today, day, currency } }: { budgets: Schemas["Budgets"] }) {
  const { t } = useTranslation();
  return (
    <dl className="grid gap-4 sm:grid-cols-2">
      <Spent label={t("budgets.priced")} spent={today.cost ?? 0} limit={day.money} unit={currency} />
      <Spent label={t("budgets.unpriced")} spent={today.unpriced_tokens} limit={day.tokens} unit="tokens" />
    </dl>
  );
}
