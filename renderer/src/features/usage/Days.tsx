import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { DayChart } from "./DayChart";
import { useFigures } from "./figures";

type Row = Schemas["UsageRow"];

export function Days({ report: { rows, total, currency } }: { report: Schemas["UsageReport"] }) {
  const { t } = useTranslation();
  const { amount, cost, count, percent } = useFigures();
  const tokens = [
    { name: t("usage.cached"), opacity: 0.3, value: (row: Row) => row.cached },
    { name: t("usage.uncached"), opacity: 0.62, value: (row: Row) => row.input - row.cached },
    { name: t("usage.output"), opacity: 1, value: (row: Row) => row.output },
  ];
  return (
    <>
      {Boolean(total.cost) && (
        <DayChart
          title={t("usage.costByDay")}
          rows={rows}
          series={[{ name: t("usage.cost"), opacity: 1, value: (row) => row.cost ?? 0 }]}
          tick={(value) => amount(value, currency).replace(/\.00$/, "")}
          details={(row) => {
            const lines: [string, string][] = [[t("usage.cost"), cost(row.cost, currency)]];
            if (row.unpriced_tokens)
              lines.push([t("budgets.unpriced"), amount(row.unpriced_tokens, "tokens")]);
            return lines;
          }}
        />
      )}
      <DayChart
        title={t("usage.tokensByDay")}
        rows={rows}
        series={tokens}
        tick={count}
        details={(row) => [
          ...tokens.map(({ name, value }): [string, string] => [name, count(value(row))]),
          [t("usage.cacheHits"), percent(row.cache_hit_rate)],
        ]}
      />
    </>
  );
}
