import { useMutation } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Button, IconButton } from "../../ui/Button";
import { Field, Input } from "../../ui/Field";
import { Modal } from "../../ui/Modal";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { ProviderFields } from "./ProviderFields";
import { choiceOf, valuesOf } from "./providerValues";
import { refreshModels } from "./queries";
import { Removal } from "./Removal";

type Provider = Schemas["ProviderInfo"];

function ProviderDialog({ provider, onClose }: { provider: Provider; onClose: () => void }) {
  const { t } = useTranslation();
  const [values, setValues] = useState(() => valuesOf(provider));
  const [rate, setRate] = useState(String(provider.requests_per_minute ?? ""));
  const choice = { ...choiceOf(values), requests_per_minute: Number(rate) };
  const onSuccess = () => refreshModels().then(onClose);
  const test = useMutation({ mutationFn: () => body(api.POST("/api/setup/models", { body: choice })) });
  const save = useMutation({ mutationFn: () => api.PUT("/api/providers", { body: choice }), onSuccess });
  const remove = useMutation({
    mutationFn: () => api.DELETE("/api/providers/{id}", { params: { path: { id: provider.id } } }),
    onSuccess,
  });
  return (
    <Modal title={provider.name} onClose={onClose}>
      <form
        className="flex flex-col gap-4 overflow-y-auto px-4 pt-1 pb-4"
        onChange={() => test.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        <ProviderFields values={values} onChange={setValues} />
        <Field label={t("models.rate")}>
          {(control) => (
            <Input
              {...control}
              type="number"
              min={0}
              step="any"
              placeholder={t("models.noLimit")}
              value={rate}
              onChange={(event) => setRate(event.target.value)}
            />
          )}
        </Field>
        <ProblemNotice error={save.error ?? test.error ?? remove.error} />
        <div className="flex flex-wrap items-center gap-2">
          <Button look="primary" type="submit" busy={save.isPending}>
            {t("common.save")}
          </Button>
          <Button busy={test.isPending} onClick={() => test.mutate()}>
            {t("models.test")}
          </Button>
          <p role="status" className="text-good text-sm">
            {test.data && t("models.offers", { count: test.data.length })}
          </p>
          <Removal confirm={t("models.removeProvider")} busy={remove.isPending} onRemove={remove.mutate} />
        </div>
      </form>
    </Modal>
  );
}

export function Providers({ providers }: { providers: Provider[] }) {
  const { t } = useTranslation();
  const [editing, setEditing] = useState<Provider>();
  const keyOf = ({ key, key_variable: variable }: Provider) =>
    variable ? t("models.keyIn", { variable }) : t(key === "stored" ? "models.keySaved" : "models.noKey");
  return (
    <>
      {providers.length === 0 ? (
        <p className="text-faint text-sm">{t("models.providersEmpty")}</p>
      ) : (
        <ul className="divide-y rounded-lg border">
          {providers.map((provider) => (
            <li key={provider.id} className="flex items-center gap-2 py-2 ps-3 pe-2 text-sm">
              <div className="min-w-0 flex-1">
                <p className="font-medium">{provider.name}</p>
                <p className="wrap-anywhere text-faint text-xs">
                  {provider.base_url} · {keyOf(provider)}
                </p>
              </div>
              <IconButton
                icon={Pencil}
                label={t("models.editNamed", { name: provider.name })}
                onClick={() => setEditing(provider)}
              />
            </li>
          ))}
        </ul>
      )}
      {editing && <ProviderDialog provider={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
