import { useQuery } from "@tanstack/react-query";
import { Check, ChevronRight, RefreshCw } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { PageLink } from "../../app/PageLink";
import { duration } from "../../locales/duration";
import { useWords } from "../../locales/words";
import { Button } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { Loaded } from "../../ui/Loaded";
import { LiveLog } from "./LiveLog";
import { SettingsColumn } from "./SettingsColumn";

function Overview({ status }: { status: Schemas["BackendStatus"] }) {
  const { t } = useTranslation();
  const facts = [
    [t("health.version"), t("settings.version", { version: status.version })],
    [t("health.uptime"), duration(t, status.uptime ?? 0)],
    [t("health.activeRuns"), String(status.runs.length)],
  ];
  return (
    <section aria-label={t("health.overview")} className="flex flex-col gap-2">
      <dl className="grid divide-x rounded-lg border bg-raised grid-cols-3">
        {facts.map(([name, value]) => (
          <div key={name} className="px-4 py-3">
            <dt className="text-faint text-xs">{name}</dt>
            <dd className="font-semibold text-lg tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      <p className="wrap-anywhere text-faint text-xs">
        {status.platform} · {status.home}
      </p>
      {status.runs.length > 0 && (
        <ul className="rounded-lg border p-1">
          {status.runs.map((run) => (
            <li key={run.id}>
              <PageLink page="conversation" id={run.id}>
                <span className="flex-1 truncate text-ink">{run.title}</span>{" "}
                {t(run.status === "waiting" ? "status.waiting" : "status.running")}
              </PageLink>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

function Features({ features }: { features: Schemas["FeatureHealth"][] }) {
  const { t } = useTranslation();
  const say = useWords();
  const well = features.filter(({ problem }) => !problem);
  return (
    <>
      {features.map(
        ({ name, problem }) =>
          problem && (
            <Caution key={name}>
              <p>
                <code className="font-medium">{name}</code> {say(problem)}
              </p>
            </Caution>
          ),
      )}
      <details className="group rounded-lg border text-sm">
        <summary className="flex h-10 items-center gap-2 rounded-lg px-3">
          <Check className="text-good" />
          <span className="flex-1">
            {t(well.length === features.length ? "health.allWork" : "health.othersWork", {
              number: well.length,
            })}
          </span>
          <ChevronRight className="text-faint group-open:rotate-90" />
        </summary>
        <ul className="grid gap-x-6 gap-y-1 border-t p-3 text-xs sm:grid-cols-3">
          {well.map(({ name, detail }) => (
            <li key={name} title={detail} className="truncate">
              <code>{name}</code> <span className="text-faint">{detail}</span>
            </li>
          ))}
        </ul>
      </details>
    </>
  );
}

export function StatusPage() {
  const { t } = useTranslation();
  const status = useQuery({
    queryKey: ["status"],
    queryFn: () => body(api.GET("/api/status")),
    refetchInterval: 1000,
    gcTime: 0,
  });
  const health = useQuery({ queryKey: ["health"], queryFn: () => body(api.GET("/api/status/features")) });
  return (
    <SettingsColumn title={t("health.title")}>
      <div className="flex flex-col gap-6 pt-6">
        <Loaded query={status}>{(data) => <Overview status={data} />}</Loaded>
        <section aria-label={t("health.features")} className="flex flex-col gap-2">
          <div className="flex items-center justify-between">
            <h2 className="font-semibold">{t("health.features")}</h2>
            <Button look="quiet" busy={health.isFetching} onClick={() => health.refetch()}>
              {!health.isFetching && <RefreshCw />}
              {t("health.checkAgain")}
            </Button>
          </div>
          <Loaded query={health}>{(features) => <Features features={features} />}</Loaded>
        </section>
        <LiveLog />
      </div>
    </SettingsColumn>
  );
}
