import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { UpdateState } from "../../../../electron/update-bridge";
import { desktop } from "../../api/desktop";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Section } from "../../ui/Section";
import { SettingsColumn } from "../settings/SettingsColumn";
import { useUpdate } from "./state";

function Progress({ label, percent }: { label: string; percent: number }) {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="h-1.5 overflow-hidden rounded-full bg-wash"
    >
      <div className="h-full rounded-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
    </div>
  );
}

function Stage({ state }: { state: UpdateState }) {
  const { t, i18n } = useTranslation();
  if (state.status === "failed") {
    return (
      <ProblemNotice error={new Error(t(`updates.failed.${state.failure}`))}>
        <details className="text-faint text-xs">
          <summary>{t("updates.detail")}</summary>
          <p className="wrap-anywhere mt-1 font-mono">{state.detail}</p>
        </details>
      </ProblemNotice>
    );
  }
  const sentence =
    state.status === "off"
      ? t(`updates.off.${state.why}`)
      : t(`updates.stage.${state.status}`, {
          next: "next" in state ? state.next : "",
          time:
            "checkedAt" in state
              ? new Date(state.checkedAt).toLocaleTimeString(i18n.language, { timeStyle: "short" })
              : "",
        });
  return (
    <>
      <p role="status" className="text-sm text-soft">
        {sentence}
      </p>
      {state.status === "downloading" && <Progress label={sentence} percent={state.percent} />}
    </>
  );
}

function NextStep({ status }: { status: UpdateState["status"] }) {
  const { t } = useTranslation();
  const updates = desktop?.updates;
  switch (status) {
    case "off":
    case "downloading":
      return null;
    case "waiting":
      return <Button onClick={() => updates?.postpone()}>{t("updates.postpone")}</Button>;
    case "ready":
    case "installing":
      return (
        <Button look="primary" busy={status === "installing"} onClick={() => updates?.install()}>
          {t("updates.install")}
        </Button>
      );
    default:
      return (
        <Button busy={status === "checking"} onClick={() => updates?.check()}>
          {t(status === "failed" ? "updates.retry" : "updates.check")}
        </Button>
      );
  }
}

function Version({ state }: { state: UpdateState }) {
  return (
    <>
      <div className="flex min-h-8 flex-wrap items-center justify-between gap-3">
        <p className="flex items-center gap-2.5 font-medium">
          <img src="/icon.svg" alt="" className="size-8" />
          Deskhand {state.version}
        </p>
        <NextStep status={state.status} />
      </div>
      <Stage state={state} />
    </>
  );
}

/** Data from a newer version keeps the backend from starting, and an update is the cure. */
export function UpdateRescue() {
  const [state, setState] = useState<UpdateState>();
  useEffect(() => desktop?.updates.follow(setState), []);
  if (!state) return null;
  return (
    <div className="mt-6 flex flex-col gap-3 border-t pt-6">
      <Version state={state} />
    </div>
  );
}

export function UpdatesPage() {
  const { t } = useTranslation();
  const state = useUpdate();
  return (
    <SettingsColumn title={t("updates.title")}>
      {state && (
        <Section title={t("updates.version")} lead={t("updates.lead")}>
          <Version state={state} />
        </Section>
      )}
    </SettingsColumn>
  );
}
