import { useQuery } from "@tanstack/react-query";
import { Suspense, useId } from "react";
import { useTranslation } from "react-i18next";
import { useSlot } from "../../app/feature";
import { Checkbox, Field, Input } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Section } from "../../ui/Section";
import { DefaultMode } from "./DefaultMode";
import { settingsQuery, useGeneral } from "./queries";
import { SettingsColumn } from "./SettingsColumn";

function Switch({ name, saved }: { name: "titles" | "second_opinion" | "discard_images"; saved: boolean }) {
  const { t } = useTranslation();
  const { value, set, error } = useGeneral(name, saved);
  const hint = useId();
  return (
    <div className="flex flex-col gap-1">
      <Checkbox
        aria-describedby={hint}
        className="font-medium"
        checked={value}
        onChange={({ target }) => set(target.checked)}
      >
        {t(`configuration.${name}`)}
      </Checkbox>
      <p id={hint} className="ps-6 text-faint text-xs">
        {t(`configuration.${name}Hint`)}
      </p>
      <ProblemNotice error={error} />
    </div>
  );
}

function StepLimit({ saved }: { saved: number }) {
  const { t } = useTranslation();
  const { set, error } = useGeneral("max_steps", saved);
  const save = (input: HTMLInputElement) => {
    if (input.validity.valid && input.valueAsNumber !== saved) set(input.valueAsNumber);
  };
  return (
    <>
      <Field label={t("configuration.maxSteps")} hint={t("configuration.maxStepsHint")}>
        {(control) => (
          <Input
            {...control}
            key={saved}
            type="number"
            required
            min={1}
            max={1e9}
            defaultValue={saved}
            className="max-w-32 user-invalid:border-bad"
            onBlur={({ target }) => save(target)}
            onKeyDown={({ key, currentTarget }) =>
              key === "Enter" && currentTarget.reportValidity() && save(currentTarget)
            }
          />
        )}
      </Field>
      <ProblemNotice error={error} />
    </>
  );
}

export function GeneralPage() {
  const { t } = useTranslation();
  const others = useSlot("settings");
  return (
    <SettingsColumn title={t("configuration.general")}>
      <Loaded query={useQuery(settingsQuery)}>
        {({ general, can_change, path }) => (
          <>
            {general && (
              <fieldset disabled={!can_change} className="min-w-0">
                <Section title={t("configuration.runs")} lead={t("configuration.runsLead")}>
                  <DefaultMode saved={general.mode} />
                  <StepLimit saved={general.max_steps} />
                  <Switch name="second_opinion" saved={general.second_opinion} />
                </Section>
                <Section title={t("configuration.conversations")} lead={t("configuration.conversationsLead")}>
                  <Switch name="titles" saved={general.titles} />
                  <Switch name="discard_images" saved={general.discard_images} />
                </Section>
              </fieldset>
            )}
            <Suspense>
              {others.map(({ name, Part }) => (
                <Part key={name} />
              ))}
            </Suspense>
            <p className="wrap-anywhere pt-6 text-faint text-xs">
              {can_change ? t("configuration.keptIn", { path }) : t("configuration.readOnly")}
            </p>
          </>
        )}
      </Loaded>
    </SettingsColumn>
  );
}
