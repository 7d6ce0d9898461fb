import { useId } from "react";
import { useTranslation } from "react-i18next";
import type { Mode } from "../../api/types";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { useGeneral } from "./queries";

const MODES = ["plan", "ask", "execute", "auto"] as const;

export function DefaultMode({ saved }: { saved: Mode }) {
  const { t } = useTranslation();
  const name = useId();
  const { value, set, error } = useGeneral("mode", saved);
  return (
    <>
      <fieldset className="min-w-0">
        <legend className="mb-1 font-medium text-sm">{t("configuration.mode")}</legend>
        <div className="divide-y overflow-hidden rounded-lg border bg-raised">
          {MODES.map((mode) => (
            <label
              key={mode}
              className="flex gap-2.5 px-3 py-2 text-sm hover:bg-wash has-checked:bg-accent-wash"
            >
              <input
                type="radio"
                name={name}
                checked={mode === value}
                onChange={() => set(mode)}
                className="mt-0.5 size-4 shrink-0 accent-accent"
              />
              <span className="w-14 shrink-0 font-medium">{t(`modes.${mode}`)}</span>{" "}
              <span className="text-soft">{t(`configuration.${mode}Means`)}</span>
            </label>
          ))}
        </div>
      </fieldset>
      <ProblemNotice error={error} />
    </>
  );
}
