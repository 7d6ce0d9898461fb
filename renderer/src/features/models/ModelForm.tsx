import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useId, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { queryClient, setupQuery } from "../../api/queries";
import { Refusal } from "../../api/refusal";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Field, Input, Select } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Segments } from "../../ui/Segments";
import { splitModel } from "./modelName";

type Format = Schemas["ProviderInfo"]["format"];

const BRANDS = new Map([
  ["openai", "OpenAI"],
  ["anthropic", "Anthropic"],
  ["ollama", "Ollama"],
]);
const FORMATS: Record<Format, string> = {
  chat: "OpenAI Chat Completions",
  responses: "OpenAI Responses",
  anthropic: "Anthropic Messages",
};
const KEY_HINTS = { none: "keyHint", stored: "keyStored", environment: "keyEnvironment" } as const;
const NEW_PROVIDER = "";

function valuesFor(setup: Schemas["Setup"], tab: string) {
  const known = setup.providers.find((provider) => provider.id === tab);
  const current = splitModel(setup.model);
  return {
    tab: known ? tab : NEW_PROVIDER,
    provider: tab,
    address: known?.base_url ?? "",
    format: known?.format ?? "chat",
    key: "",
    model: current.provider === tab ? current.model : "",
  };
}

export function ModelForm({ setup, saveLabel }: { setup: Schemas["Setup"]; saveLabel: string }) {
  const { t } = useTranslation();
  const form = useRef<HTMLFormElement>(null);
  const listId = useId();
  const [values, setValues] = useState(() => valuesFor(setup, splitModel(setup.model).provider || "openai"));
  const known = setup.providers.find((provider) => provider.id === values.tab);
  const custom = !BRANDS.has(values.tab);

  // An untouched address is left out, so that one from the environment is not saved as the user's own.
  const choice: Schemas["ModelChoice"] = {
    provider: values.provider,
    model: values.model.trim(),
    base_url: values.address === known?.base_url ? null : values.address.trim(),
    format: custom ? values.format : null,
    key: values.key.trim() || null,
  };
  const offered = useMutation({ mutationFn: () => body(api.POST("/api/setup/models", { body: choice })) });
  const test = useMutation({ mutationFn: () => api.POST("/api/setup/test", { body: choice }) });
  const save = useMutation({
    mutationFn: () => body(api.PUT("/api/setup/model", { body: choice })),
    onSuccess(saved) {
      queryClient.setQueryData(setupQuery.queryKey, saved);
      setValues(valuesFor(saved, values.provider));
    },
  });

  const change = (changes: Partial<typeof values>) => {
    setValues({ ...values, ...changes });
    test.reset();
    save.reset();
    if (changes.model === undefined || changes.tab !== undefined) offered.reset();
  };
  const listModels = () => {
    const canAsk = choice.key || known?.key !== "none" || choice.base_url || values.tab === "ollama";
    if (offered.isIdle && values.provider && values.address && canAsk) offered.mutate();
  };
  // When all that is missing is the first choice of a model, the form itself is the explanation.
  const untouched = !setup.model && setup.providers.length > 0;
  const standing = setup.problem && !untouched && !test.isSuccess ? new Refusal(setup.problem) : null;

  return (
    <form
      ref={form}
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        test.reset();
        save.mutate();
      }}
    >
      <Segments
        label={t("models.provider")}
        value={values.tab}
        options={[
          ...setup.providers.map(({ id }) => ({ value: id, label: BRANDS.get(id) ?? id })),
          { value: NEW_PROVIDER, label: t("models.custom") },
        ]}
        onChange={(tab) => change(valuesFor(setup, tab))}
      />
      {!known && (
        <Field label={t("models.name")} hint={t("models.nameHint")}>
          {(control) => (
            <Input
              {...control}
              required
              pattern="[a-z0-9][a-z0-9_\-]{0,39}"
              value={values.provider}
              onChange={(event) => change({ provider: event.target.value.toLowerCase() })}
            />
          )}
        </Field>
      )}
      <Field label={t("models.address")}>
        {(control) => (
          <Input
            {...control}
            required
            type="url"
            placeholder="https://example.com/v1"
            value={values.address}
            onChange={(event) => change({ address: event.target.value })}
          />
        )}
      </Field>
      {custom && (
        <Field label={t("models.format")}>
          {(control) => (
            <Select
              {...control}
              value={values.format}
              onChange={(event) => change({ format: event.target.value as Format })}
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
      {values.tab !== "ollama" && (
        <Field label={t("models.key")} hint={t(`models.${KEY_HINTS[known?.key ?? "none"]}`)}>
          {(control) => (
            <Input
              {...control}
              type="password"
              placeholder={known && known.key !== "none" ? "••••••••••••" : undefined}
              value={values.key}
              onChange={(event) => change({ key: event.target.value })}
            />
          )}
        </Field>
      )}
      <Field label={t("models.model")} hint={t("models.modelHint")}>
        {(control) => (
          <Input
            {...control}
            required
            list={listId}
            value={values.model}
            onFocus={listModels}
            onChange={(event) => change({ model: event.target.value })}
          />
        )}
      </Field>
      <datalist id={listId}>
        {offered.data?.map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
      <div className="flex items-center gap-2 pt-1">
        <Button look="primary" type="submit" busy={save.isPending}>
          {saveLabel}
        </Button>
        <Button
          busy={test.isPending}
          onClick={() => {
            save.reset();
            if (form.current?.reportValidity()) test.mutate();
          }}
        >
          {t("models.test")}
        </Button>
        <p role="status" className="flex items-center gap-1.5 ps-1 text-good text-sm">
          {(test.isSuccess || save.isSuccess) && <Check />}
          {test.isSuccess && t("models.works")}
          {save.isSuccess && t("common.saved")}
        </p>
      </div>
      <ProblemNotice error={test.error ?? save.error ?? standing} />
    </form>
  );
}
