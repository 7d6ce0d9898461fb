import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Checkbox, Field, Input, Select } from "../../ui/Field";
import { Segments } from "../../ui/Segments";
import { NumberField } from "./NumberField";
import { sandboxQuery } from "./queries";
import { SafetyForm } from "./SafetyForm";

type Container = Schemas["ContainerSettings"];

function ContainerFields({ saved }: { saved: Container }) {
  const { t } = useTranslation();
  return (
    <>
      <Field label={t("sandbox.engine")}>
        {(control) => (
          <Select {...control} name="engine" defaultValue={saved.engine}>
            <option value="auto">{t("sandbox.anyEngine")}</option>
            <option value="docker">Docker</option>
            <option value="podman">Podman</option>
          </Select>
        )}
      </Field>
      <Field label={t("sandbox.image")}>
        {(control) => <Input {...control} required name="image" defaultValue={saved.image} />}
      </Field>
      <Field label={t("sandbox.network")}>
        {(control) => (
          <Select {...control} name="network" defaultValue={saved.network}>
            <option value="proxy">{t("sandbox.proxy")}</option>
            <option value="none">{t("sandbox.noNetwork")}</option>
          </Select>
        )}
      </Field>
      <NumberField label={t("sandbox.cpus")} name="cpus" min={0.01} step="any" defaultValue={saved.cpus} />
    </>
  );
}

function readContainer(form: FormData): Container {
  return {
    engine: form.get("engine") as Container["engine"],
    image: String(form.get("image")).trim(),
    network: form.get("network") as Container["network"],
    cpus: Number(form.get("cpus")),
  };
}

export function SandboxForm({ saved }: { saved: Schemas["SandboxSettings"] }) {
  const { t } = useTranslation();
  const [kind, setKind] = useState(saved.kind ?? "native");
  const [hidden, setHidden] = useState(saved.hidden_toolchains ?? []);
  const [shown, setShown] = useState(saved);
  if (shown !== saved) {
    setShown(saved);
    setKind(saved.kind ?? "native");
    setHidden(saved.hidden_toolchains ?? []);
  }
  const toolchains = useQuery(sandboxQuery).data?.toolchains ?? [];
  const read = (form: FormData) => ({
    sandbox: {
      ...saved,
      kind,
      fake_ip_dns: form.has("fakeIp"),
      memory_mb: Number(form.get("memory")),
      processes: Number(form.get("processes")),
      hidden_toolchains: hidden,
      container: kind === "container" ? readContainer(form) : saved.container,
    },
  });
  return (
    <SafetyForm read={read}>
      <Segments
        label={t("sandbox.kind")}
        value={kind}
        options={(["native", "container"] as const).map((value) => ({ value, label: t(`sandbox.${value}`) }))}
        onChange={setKind}
      />
      <div key={JSON.stringify(saved)} className="grid gap-4 sm:grid-cols-2">
        {kind === "container" && <ContainerFields saved={saved.container ?? {}} />}
        <NumberField label={t("sandbox.memory")} name="memory" min={64} defaultValue={saved.memory_mb} />
        <NumberField
          label={t("sandbox.processes")}
          name="processes"
          min={16}
          defaultValue={saved.processes}
        />
      </div>
      <Checkbox key={String(saved.fake_ip_dns)} name="fakeIp" defaultChecked={saved.fake_ip_dns}>
        {t("sandbox.fakeIp")}
      </Checkbox>
      {kind === "native" && toolchains.length > 0 && (
        <fieldset className="min-w-0">
          <legend className="mb-1 font-medium text-sm">{t("sandbox.toolchains")}</legend>
          {toolchains.map(({ name, path }) => (
            <Checkbox
              key={path}
              checked={!hidden.includes(path)}
              onChange={({ target }) =>
                setHidden(target.checked ? hidden.filter((each) => each !== path) : [...hidden, path])
              }
              className="h-7"
            >
              <span className="shrink-0">{name}</span>{" "}
              <code title={path} className="truncate text-faint text-xs">
                {path}
              </code>
            </Checkbox>
          ))}
        </fieldset>
      )}
    </SafetyForm>
  );
}
