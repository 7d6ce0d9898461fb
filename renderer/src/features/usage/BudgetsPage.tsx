import { Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { PageHeader } from "../../app/PageHeader";
import { Button } from "../../ui/Button";
import { Field, Input } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Section } from "../../ui/Section";
import { Segments } from "../../ui/Segments";
import { AmountField, amountIn } from "./AmountField";
import { useChangeBudgets, useCurrentBudgets } from "./queries";
import { Today } from "./Today";

const SCOPES = ["run", "day"] as const;
const CURRENCIES = ["USD", "CNY"] as const;

function read(form: FormData): Schemas["BudgetSettings"] {
  const limit = (scope: string) => ({
    money: amountIn(form, `${scope}.money`),
    tokens: amountIn(form, `${scope}.tokens`),
  });
  return { yuan_per_dollar: Number(form.get("rate")), run: limit("run"), day: limit("day") };
}

function BudgetsForm({ budgets }: { budgets: Schemas["Budgets"] }) {
  const { t } = useTranslation();
  const change = useChangeBudgets();
  // Saved at once, because the backend converts the amounts.
  const convert = useChangeBudgets();
  const fields = (kind: "money" | "tokens") => (
    <div className="grid gap-4 sm:grid-cols-2">
      {SCOPES.map((scope) => (
        <AmountField
          key={`${scope} ${budgets.currency} ${budgets[scope][kind]}`}
          label={t(`budgets.${scope}_${kind}`)}
          name={`${scope}.${kind}`}
          unit={kind === "money" ? budgets.currency : kind}
          saved={budgets[scope][kind]}
        />
      ))}
    </div>
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(read(new FormData(event.currentTarget)));
      }}
      onInput={() => change.reset()}
    >
      <fieldset disabled={!budgets.can_change} className="min-w-0">
        <Section title={t("budgets.priced")} lead={t("budgets.pricedLead")}>
          <div className="grid gap-4 sm:grid-cols-2">
            <Segments
              label={t("budgets.currency")}
              value={budgets.currency}
              options={CURRENCIES.map((value) => ({ value, label: t(`budgets.${value}`) }))}
              onChange={(currency) => convert.mutate({ currency })}
            />
            <Field label={t("budgets.rate")}>
              {(control) => (
                <Input
                  {...control}
                  key={budgets.yuan_per_dollar}
                  name="rate"
                  type="number"
                  required
                  min={0.01}
                  step="any"
                  defaultValue={budgets.yuan_per_dollar}
                />
              )}
            </Field>
          </div>
          {fields("money")}
        </Section>
        <Section title={t("budgets.unpriced")} lead={t("budgets.unpricedLead")}>
          {fields("tokens")}
        </Section>
        <div className="flex flex-col gap-4 py-6 lg:ps-60">
          <div className="flex items-center gap-3">
            <Button type="submit" look="primary" busy={change.isPending}>
              {t("common.save")}
            </Button>
            <p role="status" className="flex items-center gap-1.5 text-good text-sm">
              {change.isSuccess && <Check />}
              {change.isSuccess && t("common.saved")}
            </p>
          </div>
          <ProblemNotice error={change.error ?? convert.error} />
          <p className="text-faint text-sm">{t(budgets.can_change ? "budgets.rules" : "budgets.readOnly")}</p>
        </div>
      </fieldset>
    </form>
  );
}

export function BudgetsPage() {
  const { t } = useTranslation();
  return (
    <>
      <PageHeader title={t("budgets.title")} />
      <Loaded query={useCurrentBudgets()}>
        {(budgets) => (
          <div className="relative overflow-y-auto">
            <div className="column">
              <Section title={t("budgets.today")} lead={t("budgets.todayLead")}>
                <Today budgets={budgets} />
              </Section>
              <BudgetsForm budgets={budgets} />
            </div>
          </div>
        )}
      </Loaded>
    </>
  );
}
