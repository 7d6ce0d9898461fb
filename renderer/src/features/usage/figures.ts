import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { money, roughly } from "../../locales/figures";

export type Unit = Schemas["BudgetLimit"]["unit"];

export function useFigures() {
  const { t, i18n } = useTranslation();
  const { language } = i18n;
  const count = (number: number) => roughly(language, number);
  const amount = (number: number, unit: Unit) =>
    unit === "tokens" ? t("usage.tokenCount", { number: count(number) }) : money(language, number, unit);
  return {
    count,
    amount,
    cost: (cost: number | null, unit: Unit) => (cost === null ? t("usage.unpriced") : amount(cost, unit)),
    percent: (rate: number | null) => rate?.toLocaleString(language, { style: "percent" }) ?? "–",
    // Without a time of day, a date would be read as UTC, and be shown as the day before in the west.
    day: (day: string) =>
      new Date(`${day}T12:00`).toLocaleDateString(language, { month: "short", day: "numeric" }),
  };
}
