import { useMutation } from "@tanstack/react-query";
import { useId, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Field, Input, Select } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { summary } from "./facts";
import { splitModel } from "./modelName";
import { ProviderFields } from "./ProviderFields";
import { choiceOf, type ProviderValues, valuesOf } from "./providerValues";
import { refreshModels } from "./queries";
import { TestResult } from "./TestResult";

interface Props {
  setup: Schemas["Setup"];
  /** Whether it replaces the main model, or only joins the library. */
  main: boolean;
  saveLabel: string;
  onSaved?: () => void;
}

export function ModelForm({ setup: { providers, ...setup }, main, saveLabel, onSaved }: Props) {
  const { t, i18n } = useTranslation();
  const form = useRef<HTMLFormElement>(null);
  const listId = useId();
  const current = splitModel(setup.model);
  const named = providers.find(({ id }) => id === current.provider);
  const [values, setValues] = useState(() => valuesOf(named ?? providers[0]));
  const [model, setModel] = useState(!main ? "" : named ? current.model : (values.known?.suggested ?? ""));

  const choice = { ...choiceOf(values), model: model.trim() };
  const offered = useMutation({ mutationFn: () => body(api.POST("/api/setup/models", { body: choice })) });
  const test = useMutation({ mutationFn: () => body(api.POST("/api/setup/test", { body: choice })) });
  const save = useMutation({
    mutationFn: () => api.PUT("/api/setup/model", { body: choice, params: { query: { main } } }),
    onSuccess: () => refreshModels().then(onSaved),
  });

  const forgetOutcomes = () => {
    test.reset();
    save.reset();
  };
  const change = (changed: ProviderValues) => {
    setValues(changed);
    forgetOutcomes();
    offered.reset();
  };
  const chooseProvider = (id: string) => {
    const known = providers.find((provider) => provider.id === id);
    change(valuesOf(known));
    setModel(known?.suggested ?? "");
  };
  const listModels = () => {
    const { known, key, address, id } = values;
    const lacksKey = known?.kind === "hosted" && known.key === "none" && !key;
    if (offered.isIdle && id && address && !lacksKey) offered.mutate();
  };
  const hint = offered.isPending ? "listing" : offered.isError ? "notListed" : "modelHint";

  return (
    <form
      ref={form}
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <Field label={t("models.provider")}>
        {(control) => (
          <Select
            {...control}
            value={values.known?.id ?? ""}
            onChange={(event) => chooseProvider(event.target.value)}
          >
            {(["hosted", "server", "custom"] as const).map((kind) => (
              <optgroup key={kind} label={t(`models.${kind}Kind`)}>
                {providers
                  .filter((provider) => provider.kind === kind)
                  .map(({ id, name }) => (
                    <option key={id} value={id}>
                      {name}
                    </option>
                  ))}
                {kind === "custom" && <option value="">{t("models.custom")}</option>}
              </optgroup>
            ))}
          </Select>
        )}
      </Field>
      <ProviderFields values={values} onChange={change} />
      <Field label={t("models.model")} hint={t(`models.${hint}`)}>
        {(control) => (
          <Input
            {...control}
            required
            list={listId}
            value={model}
            onFocus={listModels}
            onChange={(event) => {
              setModel(event.target.value);
              forgetOutcomes();
            }}
          />
        )}
      </Field>
      <datalist id={listId}>
        {offered.data?.map((known) => (
          <option key={known.id} value={known.id} label={summary(t, i18n.language, known)} />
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
      </div>
      <TestResult report={test.data} />
      <ProblemNotice error={save.error ?? test.error} />
    </form>
  );
}
