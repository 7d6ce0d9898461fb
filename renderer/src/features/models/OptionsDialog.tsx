import { useMutation } from "@tanstack/react-query";
import { type ComponentProps, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Field, Input, Select } from "../../ui/Field";
import { Modal } from "../../ui/Modal";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { HeaderFields } from "./HeaderFields";
import { refreshModels } from "./queries";
import { Removal } from "./Removal";

type Options = Schemas["ModelOptions"];

const EFFORTS = ["none", "low", "medium", "high", "max"] as const;

function read(form: FormData): Options {
  const text = (name: string) => String(form.get(name) ?? "");
  const number = (name: string) => (text(name) ? Number(text(name)) : null);
  const values = form.getAll("headerValue");
  const [input, output] = [number("input"), number("output")];
  const currency = text("currency") === "CNY" ? "CNY" : "USD";
  return {
    reasoning: EFFORTS.find((effort) => effort === text("reasoning")),
    temperature: number("temperature"),
    max_output: number("max_output"),
    context_window: number("context_window"),
    timeout: number("timeout"),
    retries: number("retries"),
    vision: text("vision") ? text("vision") === "true" : null,
    price: input === null || output === null ? null : { input, output, cached: number("cached"), currency },
    addresses: text("addresses").match(/[^\s,，]+/g) ?? [],
    headers: Object.fromEntries(form.getAll("header").map((name, index) => [name, String(values[index])])),
  };
}

type NumberProps = ComponentProps<"input"> & { label: string; saved?: number | null; usual?: number | null };

function Optional({ label, saved, usual, ...rest }: NumberProps) {
  const { t } = useTranslation();
  return (
    <Field label={label}>
      {(control) => (
        <Input
          {...control}
          type="number"
          min={0}
          defaultValue={saved ?? ""}
          placeholder={String((saved == null && usual) || t("models.default"))}
          {...rest}
        />
      )}
    </Field>
  );
}

function Choice({ label, children, ...rest }: ComponentProps<"select"> & { label: string }) {
  return (
    <Field label={label}>
      {(control) => (
        <Select {...control} {...rest}>
          {children}
        </Select>
      )}
    </Field>
  );
}

export function OptionsDialog({ model, onClose }: { model: Schemas["LibraryModel"]; onClose: () => void }) {
  const { t } = useTranslation();
  const { id, options } = model;
  const [priced, setPriced] = useState(!!options.price);
  const onSuccess = () => refreshModels().then(onClose);
  const save = useMutation({
    mutationFn: (form: FormData) => {
      const named = String(form.get("id")).trim() || model.model;
      const entry = {
        id: named,
        options: { ...read(form), model: named === model.model ? null : model.model },
      };
      return api.PUT("/api/models", { body: entry, params: { query: { replacing: id } } });
    },
    onSuccess,
  });
  const remove = useMutation({
    mutationFn: () => api.DELETE("/api/models", { params: { query: { id } } }),
    onSuccess,
  });
  return (
    <Modal title={t("models.optionsOf", { name: id })} onClose={onClose}>
      <form
        className="flex min-h-0 flex-col"
        onChange={({ currentTarget }) => {
          const form = new FormData(currentTarget);
          setPriced(["input", "output", "cached"].some((name) => form.get(name)));
        }}
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(new FormData(event.currentTarget));
        }}
      >
        <div className="flex flex-col gap-4 overflow-y-auto px-4 pt-1 pb-4">
          <div className="grid grid-cols-2 gap-3">
            <Field label={t("models.shortName")}>
              {(control) => (
                <Input
                  {...control}
                  name="id"
                  pattern="[A-Za-z0-9][A-Za-z0-9._:\-]*"
                  title={t("models.shortNameHint")}
                  placeholder={t("models.optional")}
                  defaultValue={options.model ? id : ""}
                />
              )}
            </Field>
            <Choice label={t("models.reasoning")} name="reasoning" defaultValue={options.reasoning ?? ""}>
              <option value="">{t("models.default")}</option>
              {EFFORTS.map((effort) => (
                <option key={effort} value={effort}>
                  {t(`models.${effort}Effort`)}
                </option>
              ))}
            </Choice>
            <Optional
              label={t("models.temperature")}
              name="temperature"
              max={2}
              step="any"
              saved={options.temperature}
            />
            <Choice label={t("models.images")} name="vision" defaultValue={String(options.vision ?? "")}>
              <option value="">{t("models.automatic")}</option>
              <option value="true">{t("models.seesImages")}</option>
              <option value="false">{t("models.textOnly")}</option>
            </Choice>
            <Optional
              label={t("models.contextWindow")}
              name="context_window"
              min={1000}
              saved={options.context_window}
              usual={model.window}
            />
            <Optional label={t("models.maxOutput")} name="max_output" min={1} saved={options.max_output} />
            <Optional
              label={t("models.timeout")}
              name="timeout"
              min={0.1}
              step="any"
              saved={options.timeout}
            />
            <Optional label={t("models.retries")} name="retries" max={100} saved={options.retries} />
          </div>
          <fieldset className="min-w-0 border-t pt-2">
            <legend className="pe-2 text-faint text-xs">{t("models.price")}</legend>
            <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
              {(["input", "output", "cached"] as const).map((name) => (
                <Optional
                  key={name}
                  label={t(`models.${name}`)}
                  name={name}
                  step="any"
                  required={priced && name !== "cached"}
                  saved={options.price?.[name]}
                  usual={model.price?.[name]}
                />
              ))}
              <Choice label={t("models.currency")} name="currency" defaultValue={options.price?.currency}>
                <option value="USD">{t("models.dollars")}</option>
                <option value="CNY">{t("models.yuan")}</option>
              </Choice>
            </div>
          </fieldset>
          <HeaderFields saved={Object.keys(options.headers ?? {})} />
          <Field label={t("models.addresses")} hint={t("models.addressesHint")}>
            {(control) => (
              <Input {...control} name="addresses" defaultValue={options.addresses?.join(", ")} />
            )}
          </Field>
        </div>
        <div className="flex flex-col gap-3 border-t px-4 py-3">
          <ProblemNotice error={save.error ?? remove.error} />
          <div className="flex gap-2">
            <Button look="primary" type="submit" busy={save.isPending}>
              {t("common.save")}
            </Button>
            <Button onClick={onClose}>{t("common.cancel")}</Button>
            {model.removable && (
              <Removal confirm={t("models.removeModel")} busy={remove.isPending} onRemove={remove.mutate} />
            )}
          </div>
        </div>
      </form>
    </Modal>
  );
}
