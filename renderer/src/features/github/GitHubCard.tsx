import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck, CircleDashed } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Section } from "../../ui/Section";
import { githubQuery, signOut, standingQuery } from "./queries";
import { SignIn } from "./SignIn";
import { SiteForm } from "./SiteForm";

function Limits({ limits }: { limits: Schemas["RateLimit"][] }) {
  const { t, i18n } = useTranslation();
  return (
    <dl className="grid gap-3 p-3 text-sm sm:grid-cols-3">
      {limits.map(({ name, remaining, limit, resets_at }) => (
        <div key={name}>
          <dt className="text-faint text-xs">{t(`github.${name}`)}</dt>
          <dd className={remaining ? "tabular-nums" : "text-bad"}>
            {t("github.left", { remaining, limit })}
          </dd>
          <dd className="text-faint text-xs">
            {t("github.resets", {
              time: new Date(resets_at * 1000).toLocaleTimeString(i18n.language, { timeStyle: "short" }),
            })}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Connection({ state }: { state: Schemas["GitHubState"] }) {
  const { t } = useTranslation();
  const { data, error, isFetching, refetch } = useQuery(standingQuery(state));
  const leaving = useMutation({ mutationFn: signOut });
  const { saved, variable } = state;
  const standing = error ? undefined : data;
  const site = state.settings.url?.split("://")[1];
  const login = standing?.login;
  const source = saved ? "saved" : variable ? "variable" : "publicOnly";
  const signedIn = standing ? (login ? "signedInAs" : "signedIn") : "unchecked";
  const heading = source === "publicOnly" ? "signedOut" : signedIn;
  return (
    <>
      <div className="divide-y rounded-lg border bg-raised">
        <div className="flex flex-wrap items-center gap-x-2.5 gap-y-2 p-3">
          {standing && heading !== "signedOut" ? (
            <CircleCheck className="text-good" />
          ) : (
            <CircleDashed className="text-faint" />
          )}
          <div role="status" className="wrap-anywhere min-w-0 flex-1 basis-48">
            <p className="font-medium text-sm">{t(`github.${heading}`, { login })}</p>
            <p className="text-faint text-xs">{t(`github.${source}`, { site, variable })}</p>
          </div>
          <Button busy={isFetching} onClick={() => refetch()}>
            {t("github.test")}
          </Button>
          {saved && (
            <Button busy={leaving.isPending} onClick={() => leaving.mutate()}>
              {t("github.signOut")}
            </Button>
          )}
        </div>
        {!!standing?.limits.length && <Limits limits={standing.limits} />}
      </div>
      <ProblemNotice error={leaving.error ?? error} />
      {(heading === "signedOut" || error) && <SignIn state={state} />}
      {state.can_change && <SiteForm saved={state.settings} />}
    </>
  );
}

export default function GitHubCard() {
  const { t } = useTranslation();
  return (
    <Section title="GitHub" lead={t("github.lead")}>
      <Loaded query={useQuery(githubQuery)}>{(state) => <Connection state={state} />}</Loaded>
    </Section>
  );
}
