import { useQuery } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { Refusal } from "../../api/refusal";
import type { Schemas } from "../../api/types";
import { PageHeader } from "../../app/PageHeader";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Confirm";
import { Field, Input } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Section } from "../../ui/Section";
import { SettingsColumn } from "../settings/SettingsColumn";
import { Download } from "./Download";
import LiveBrowser from "./LiveBrowser";
import { browserQuery, useChange } from "./queries";

function Success({ text }: { text: string | false }) {
  return (
    <p role="status" className="flex items-center gap-1.5 text-good text-sm">
      {text && <Check />}
      {text}
    </p>
  );
}

function Program({ status }: { status: Schemas["BrowserStatus"] }) {
  const { t } = useTranslation();
  const change = useChange();
  const { chosen, found, problem, settings, can_change } = status;
  return (
    <Section title={t("browser.program")} lead={t("browser.programLead")}>
      {chosen && (
        <div className="rounded-lg border bg-raised px-3 py-2">
          <p className="flex justify-between gap-3 font-medium text-sm">
            {chosen.name}
            <span className="font-normal text-faint text-xs">{t(`browser.${chosen.source}`)}</span>
          </p>
          <code className="wrap-anywhere text-faint text-xs">{chosen.path}</code>
        </div>
      )}
      {!chosen && !settings.program && <p className="text-sm">{t("browser.missingLead")}</p>}
      <ProblemNotice error={problem && settings.program ? new Refusal(problem) : null} />
      {(found.length === 0 || status.download) && <Download status={status} />}
      {can_change && (
        <form
          className="flex flex-col gap-3"
          onChange={() => change.reset()}
          onSubmit={(event) => {
            event.preventDefault();
            const body = { program: String(new FormData(event.currentTarget).get("program")) };
            change.mutate(() => api.PUT("/api/browser/settings", { body }));
          }}
        >
          <Field label={t("browser.path")} hint={t("browser.pathHint")}>
            {(control) => (
              <Input
                {...control}
                key={settings.program}
                name="program"
                list="browsers"
                defaultValue={settings.program ?? ""}
              />
            )}
          </Field>
          <datalist id="browsers">
            {found.map(({ name, path }) => (
              <option key={path} value={path} label={name} />
            ))}
          </datalist>
          <div className="flex items-center gap-3">
            <Button type="submit" busy={change.isPending}>
              {t("common.save")}
            </Button>
            <Success text={change.isSuccess && t("common.saved")} />
          </div>
          <ProblemNotice error={change.error} />
        </form>
      )}
    </Section>
  );
}

function SignIns({ onOpen }: { onOpen: () => void }) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const forget = useChange();
  return (
    <Section title={t("browser.signIns")} lead={t("browser.signInsLead")}>
      <div className="flex flex-wrap items-center gap-2">
        <Button onClick={onOpen}>{t("browser.signIn")}</Button>
        <Button busy={forget.isPending} onClick={() => setAsking(true)}>
          {t("browser.forget")}
        </Button>
        <Success text={forget.isSuccess && t("browser.forgotten")} />
      </div>
      <ProblemNotice error={forget.error} />
      {asking && (
        <Confirm
          title={t("browser.forgetTitle")}
          lead={t("browser.forgetLead")}
          confirm={t("browser.forget")}
          onConfirm={() => forget.mutate(() => api.DELETE("/api/browser/profile"))}
          onClose={() => setAsking(false)}
        />
      )}
    </Section>
  );
}

export function BrowserPage() {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const query = useQuery(browserQuery);
  if (open) {
    return (
      <>
        <PageHeader title={t("browser.signIn")}>
          <Button look="primary" className="ms-auto" onClick={() => setOpen(false)}>
            {t("browser.done")}
          </Button>
        </PageHeader>
        <LiveBrowser active={open} />
      </>
    );
  }
  return (
    <SettingsColumn title={t("browser.title")}>
      <Loaded query={query}>{(status) => <Program status={status} />}</Loaded>
      <SignIns onOpen={() => setOpen(true)} />
    </SettingsColumn>
  );
}
