import { useTranslation } from "react-i18next";
import { Field, Input } from "../../ui/Field";
import type { Unit } from "./figures";

interface Props {
  label: string;
  name: string;
  unit: Unit;
  saved?: number | null;
}

const SIGNS = { USD: "$", CNY: "¥" };

export function AmountField({ label, name, unit, saved }: Props) {
  const { t } = useTranslation();
  const tokens = unit === "tokens";
  return (
    <Field label={label}>
      {(control) => (
        <div className="relative">
          {!tokens && <span className="absolute start-2.5 top-1.5 text-faint text-sm">{SIGNS[unit]}</span>}
          <Input
            {...control}
            name={name}
            type="number"
            min={tokens ? 1 : 0.0001}
            max={1e12}
            step={tokens ? 1 : "any"}
            defaultValue={saved ?? ""}
            placeholder={t("budgets.none")}
            className={tokens ? "" : "ps-6"}
          />
        </div>
      )}
    </Field>
  );
}

/** An empty field is no limit. */
export function amountIn(form: FormData, name: string): number | null {
  return form.get(name) ? Number(form.get(name)) : null;
}
