import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Field, Input } from "../../ui/Field";
import { type Unit, useFigures } from "./figures";

interface Props {
  label: string;
  name: string;
  unit: Unit;
  saved?: number | null;
}

const SIGNS = { USD: "$", CNY: "¥" };

export function AmountField({ label, name, unit, saved }: Props) {
  const { t } = useTranslation();
  const { amount } = useFigures();
  const [typed, setTyped] = useState(saved);
  const tokens = unit === "tokens";
  // Nobody can count the zeros in 25000000.
  const hint = tokens && typed ? amount(typed, unit) : undefined;
  return (
    <Field label={label} hint={hint}>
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
            onChange={({ target }) => setTyped(target.valueAsNumber)}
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
