import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useFigures } from "./figures";

function Total({ label, figure, note }: { label: string; figure: string; note?: string }) {
  return (
    <div className="bg-raised px-4 py-3">
      <dt className="text-faint text-xs">{label}</dt>
      <dd className="font-semibold text-xl tabular-nums tracking-tight">{figure}</dd>
      {note && <dd className="break-keep text-faint text-xs">{note}</dd>}
    </div>
  );
}

export function Totals({ report: { total, currency } }: { report: Schemas["UsageReport"] }) {
  const { t } = useTranslation();
  const { cost, count, percent } = useFigures();
  const partly = total.cost !== null && total.unpriced_tokens > 0;
  return (
    <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line sm:grid-cols-4">
      <Total
        label={t("usage.cost")}
        figure={cost(total.cost, currency)}
        note={partly ? t("usage.plusUnpriced", { number: count(total.unpriced_tokens) }) : undefined}
      />
      <Total
        label={t("usage.tokens")}
        figure={count(total.input + total.output)}
        note={t("usage.inAndOut", { input: count(total.input), output: count(total.output) })}
      />
      <Total label={t("usage.cacheHits")} figure={percent(total.cache_hit_rate)} note={t("usage.ofInput")} />
      <Total label={t("usage.requests")} figure={count(total.requests)} />
    </dl>
  );
}
