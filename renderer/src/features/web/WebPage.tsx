import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck, CircleX } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";
import { Button } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Section } from "../../ui/Section";
import { SettingsColumn } from "../settings/SettingsColumn";
import { FreeEngines } from "./FreeEngines";
import { OwnEngines } from "./OwnEngines";
import { webQuery } from "./queries";

function Trial({ engines }: { engines: Schemas["Engine"][] }) {
  const { t } = useTranslation();
  const say = useWords();
  const trial = useMutation({ mutationFn: () => body(api.POST("/api/web/test", { body: {} })) });
  const order = engines.map(({ title }) => say(title)).join(" → ");
  return (
    <>
      <div className="divide-y rounded-lg border bg-raised text-sm">
        <div className="flex items-center gap-3 p-3">
          <p className={`min-w-0 flex-1 ${order ? "" : "text-warn"}`}>{order || t("web.none")}</p>
          <Button disabled={!order} busy={trial.isPending} onClick={() => trial.mutate()}>
            {t("web.test")}
          </Button>
        </div>
        {trial.data && (
          <div role="status" className="flex flex-col gap-2 p-3">
            {trial.data.map(({ name, title, results, seconds, problem }) => (
              <p key={name} className="flex gap-2">
                {problem ? (
                  <CircleX className="mt-0.5 text-bad" />
                ) : (
                  <CircleCheck className="mt-0.5 text-good" />
                )}
                <span className="w-24 shrink-0 font-medium">{say(title)}</span>{" "}
                <span className="wrap-anywhere min-w-0 text-soft">
                  {problem ? say(problem) : t("web.works", { results, seconds: seconds.toFixed(1) })}
                </span>
              </p>
            ))}
          </div>
        )}
      </div>
      <ProblemNotice error={trial.error} />
    </>
  );
}

export function WebPage() {
  const { t } = useTranslation();
  return (
    <SettingsColumn title={t("web.title")}>
      <Loaded query={useQuery(webQuery)}>
        {(state) => (
          <>
            <Section title={t("web.search")} lead={t("web.searchLead")}>
              <Trial key={JSON.stringify(state)} engines={state.engines.filter(({ in_use }) => in_use)} />
            </Section>
            <Section title={t("web.own")} lead={t("web.ownLead")}>
              <OwnEngines state={state} />
            </Section>
            <Section title={t("web.free")} lead={t("web.freeLead")}>
              <FreeEngines state={state} />
            </Section>
          </>
        )}
      </Loaded>
    </SettingsColumn>
  );
}
