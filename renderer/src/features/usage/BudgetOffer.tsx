import { useQuery } from "@tanstack/react-query";
import { useImperativeHandle, useRef } from "react";
import { useTranslation } from "react-i18next";
import { budgetQuery } from "../../api/budget";
import type { SuggestionProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { AmountField, amountIn } from "./AmountField";
import { useFigures } from "./figures";
import { useChangeBudgets } from "./queries";

const SUGGESTED = {
  USD: { run: 2, day: 10 },
  CNY: { run: 15, day: 70 },
  tokens: { run: 5_000_000, day: 25_000_000 },
};

export function BudgetOffer({ accept }: SuggestionProps) {
  const { t, i18n } = useTranslation();
  const { count } = useFigures();
  const change = useChangeBudgets();
  const form = useRef<HTMLFormElement>(null);
  const currency = i18n.language === "zh" ? "CNY" : "USD";
  const { tokens, [currency]: suggested } = SUGGESTED;
  async function save(): Promise<boolean> {
    if (!form.current) return true;
    // A choice is being saved already, and the disabled fields would read as empty.
    if (change.isPending) return true;
    if (!form.current.reportValidity()) return false;
    const fields = new FormData(form.current);
    const limit = (scope: "run" | "day") => ({ money: amountIn(fields, scope), tokens: tokens[scope] });
    return change.mutateAsync({ currency, run: limit("run"), day: limit("day") }).then(
      () => true,
      () => false,
    );
  }
  useImperativeHandle(accept, () => save);
  if (!useQuery(budgetQuery).data?.offer) return null;
  return (
    <form
      ref={form}
      key={currency}
      aria-label={t("budgets.offer")}
      className="mt-6 flex flex-col gap-3 rounded-lg border bg-sunken p-4"
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      <div>
        <h2 className="font-medium">{t("budgets.offer")}</h2>
        <p className="text-faint text-sm">{t("budgets.offerLead")}</p>
      </div>
      <fieldset disabled={change.isPending} className="flex min-w-0 flex-wrap items-end gap-3">
        <div className="grid w-64 grid-cols-2 gap-3">
          <AmountField label={t("budgets.run")} name="run" unit={currency} saved={suggested.run} />
          <AmountField label={t("budgets.day")} name="day" unit={currency} saved={suggested.day} />
        </div>
        <Button type="submit">{t("budgets.set")}</Button>
        <Button look="quiet" onClick={() => change.mutate({})}>
          {t("budgets.notNow")}
        </Button>
      </fieldset>
      <p className="text-faint text-xs">
        {t("budgets.offerTokens", { run: count(tokens.run), day: count(tokens.day) })}
      </p>
      <ProblemNotice error={change.error} />
    </form>
  );
}
