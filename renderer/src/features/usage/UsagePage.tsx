import { ChartColumn } from "lucide-react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { HOME, navigate } from "../../app/navigation";
import { PageHeader } from "../../app/PageHeader";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { Breakdown } from "./Breakdown";
import { Days } from "./Days";
import { useCurrentBudgets, useUsage } from "./queries";
import { Today } from "./Today";
import { Totals } from "./Totals";

const PERIODS = [1, 7, 30, 90, 365];

const usePeriod = create<{ days: number }>()(persist(() => ({ days: 30 }), { name: "deskhand.usage" }));

function Nothing() {
  const { t } = useTranslation();
  return (
    <div className="m-auto flex max-w-sm flex-col items-center px-6 pb-16 text-center">
      <ChartColumn className="size-8 text-faint" />
      <h2 className="mt-3 font-medium">{t("usage.empty")}</h2>
      <p className="mt-1 mb-4 text-balance text-faint text-sm">{t("usage.emptyLead")}</p>
      <Button onClick={() => navigate(HOME)}>{t("usage.start")}</Button>
    </div>
  );
}

function DailyBudget() {
  const { t } = useTranslation();
  const budgets = useCurrentBudgets().data;
  if (!budgets?.day.money && !budgets?.day.tokens) return null;
  return (
    <section aria-label={t("usage.dailyBudget")}>
      <h2 className="mb-2 font-semibold">{t("usage.dailyBudget")}</h2>
      <Today budgets={budgets} />
    </section>
  );
}

export function UsagePage() {
  const { t } = useTranslation();
  const { days } = usePeriod();
  return (
    <>
      <PageHeader title={t("usage.title")}>
        <span className="flex-1" />
        <Select
          aria-label={t("usage.period")}
          value={days}
          onChange={({ target }) => usePeriod.setState({ days: Number(target.value) })}
        >
          {PERIODS.map((number) => (
            <option key={number} value={number}>
              {number === 1 ? t("budgets.today") : t("usage.lastDays", { number })}
            </option>
          ))}
        </Select>
      </PageHeader>
      <Loaded query={useUsage("day", days)}>
        {(report) =>
          report.total.requests === 0 ? (
            <Nothing />
          ) : (
            <div className="relative overflow-y-auto">
              <div className="column flex flex-col gap-8 py-6">
                <div className="flex flex-col gap-2">
                  <Totals report={report} />
                  <p className="text-faint text-xs">
                    {t(report.total.unpriced_tokens ? "usage.unpricedNote" : "usage.estimateNote")}
                  </p>
                </div>
                <DailyBudget />
                {report.rows.length > 1 && <Days report={report} />}
                <Breakdown days={days} />
              </div>
            </div>
          )
        }
      </Loaded>
    </>
  );
}
