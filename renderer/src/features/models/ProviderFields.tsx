import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Field, Input, Select } from "../../ui/Field";
import type { ProviderValues } from "./providerValues";

const FORMATS: Record<ProviderValues["format"], string> = {
  chat: "OpenAI Chat Completions",
  responses: "OpenAI Responses",
  anthropic: "Anthropic Messages",
  ollama: "Ollama",
};

interface Props {
  values: ProviderValues;
  onChange: (values: ProviderValues) => void;
}

function Address({ values, onChange }: Props) {
  const { t } = useTranslation();
  const choices = values.known?.addresses ?? [];
  const [typing, setTyping] = useState(
    choices.length < 2 || !choices.some(({ url }) => url === values.address),
  );
  const name = ({ region, plan }: Schemas["AddressChoice"]) =>
    [region && t(`models.${region}`), t(plan ? "models.plan" : "models.metered")].filter(Boolean).join(" · ");
  return (
    <>
      {choices.length > 1 && (
        <Field label={t("models.service")} hint={t("models.serviceHint")}>
          {(control) => (
            <Select
              {...control}
              value={typing ? "" : values.address}
              onChange={({ target: { value } }) => {
                setTyping(!value);
                if (value) onChange({ ...values, address: value });
              }}
            >
              {choices.map((choice) => (
                <option key={choice.url} value={choice.url}>
                  {name(choice)}
                </option>
              ))}
              <option value="">{t("models.otherAddress")}</option>
            </Select>
          )}
        </Field>
      )}
      {typing && (
        <Field label={t("models.address")}>
          {(control) => (
            <Input
              {...control}
              required
              type="url"
              placeholder="https://example.com/v1"
              value={values.address}
              onChange={(event) => onChange({ ...values, address: event.target.value })}
            />
          )}
        </Field>
      )}
    </>
  );
}

export function ProviderFields({ values, onChange }: Props) {
  const { t } = useTranslation();
  const { known } = values;
  const host = (url?: string) => url?.split("/")[2];
  const stored = known?.key === "stored" && host(values.address) === host(known.base_url);
  const hint = known?.key_variable
    ? t("models.keyIn", { variable: known.key_variable })
    : t(stored ? "models.keyStored" : known?.kind === "hosted" ? "models.keyHint" : "models.keyOptional");
  return (
    <>
      {!known && (
        <Field label={t("models.name")} hint={t("models.nameHint")}>
          {(control) => (
            <Input
              {...control}
              required
              pattern="[a-z0-9][a-z0-9_\-]{0,39}"
              value={values.id}
              onChange={(event) => onChange({ ...values, id: event.target.value.toLowerCase() })}
            />
          )}
        </Field>
      )}
      <Address key={known?.id} values={values} onChange={onChange} />
      {(known?.kind ?? "custom") === "custom" && (
        <Field label={t("models.format")}>
          {(control) => (
            <Select
              {...control}
              value={values.format}
              onChange={(event) =>
                onChange({ ...values, format: event.target.value as ProviderValues["format"] })
              }
            >
              {Object.entries(FORMATS).map(([format, label]) => (
                <option key={format} value={format}>
                  {label}
                </option>
              ))}
            </Select>
          )}
        </Field>
      )}
      <Field label={t("models.key")} hint={hint}>
        {(control) => (
          <Input
            {...control}
            type="password"
            disabled={!!known?.key_variable}
            placeholder={stored || known?.key_variable ? "••••••••••••" : undefined}
            value={values.key}
            onChange={(event) => onChange({ ...values, key: event.target.value })}
          />
        )}
      </Field>
    </>
  );
}
