import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { Button } from "../../ui/Button";
import { CopyButton } from "../../ui/CopyButton";
import { Field, Input } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Spinner } from "../../ui/Spinner";
import { about, type Server, tryOut } from "./servers";

interface FormProps {
  confirm: string;
  act: (form: FormData) => Promise<unknown>;
  children: ReactNode;
}

function Form({ confirm, act, children }: FormProps) {
  const acting = useMutation({ mutationFn: act });
  return (
    <form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        acting.mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      <ProblemNotice error={acting.error} />
      <Button type="submit" className="self-start" busy={acting.isPending}>
        {confirm}
      </Button>
    </form>
  );
}

export function Inputs({ server: { id, missing } }: { server: Server }) {
  const { t } = useTranslation();
  async function give(form: FormData) {
    const values = Object.fromEntries(missing.map((name) => [name, String(form.get(name)).trim()]));
    tryOut([await body(api.PUT("/api/mcp/servers/{id}/inputs", { params: about(id), body: { values } }))]);
  }
  return (
    <Form confirm={t("common.save")} act={give}>
      <p className="text-sm text-soft">{t("mcp.inputsLead")}</p>
      {missing.map((name) => (
        <Field key={name} label={name}>
          {(control) => <Input {...control} name={name} type="password" required />}
        </Field>
      ))}
    </Form>
  );
}

export function SigningIn({ id, url, onCancel }: { id: string; url: string; onCancel: () => void }) {
  const { t } = useTranslation();
  const [elsewhere, setElsewhere] = useState(false);
  const finish = (form: FormData) =>
    api.POST("/api/mcp/servers/{id}/sign-in/finish", {
      params: about(id),
      body: { address: String(form.get("address")) },
    });
  return (
    <div className="flex flex-col gap-2 rounded-lg border bg-sunken p-3 text-sm">
      <div className="flex flex-wrap items-center gap-2">
        <Spinner />
        <a
          href={url}
          target="_blank"
          rel="noreferrer"
          className="wrap-anywhere me-auto text-accent underline"
        >
          {t("mcp.openSignIn", { host: new URL(url).host })}
        </a>
        <CopyButton label={t("mcp.copyLink")} text={url} />
        <Button onClick={onCancel}>{t("common.cancel")}</Button>
      </div>
      {elsewhere ? (
        <Form confirm={t("mcp.signIn")} act={finish}>
          <Field label={t("mcp.endAddress")}>
            {(control) => <Input {...control} name="address" required />}
          </Field>
        </Form>
      ) : (
        <button
          type="button"
          className="self-start text-soft text-xs underline"
          onClick={() => setElsewhere(true)}
        >
          {t("mcp.elsewhere")}
        </button>
      )}
    </div>
  );
}
