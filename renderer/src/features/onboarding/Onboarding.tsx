import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { ChevronLeft } from "lucide-react";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { queryClient } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Splash } from "../../ui/Splash";
import { ModelChoices } from "../models/ModelChoices";
import { goTo, STEPS, useProgress } from "./progress";
import { FirstTask, ModelStep, Preferences, Promises } from "./steps";

type Props = { setup: Schemas["Setup"] };

const onboardingQuery = queryOptions({
  queryKey: ["onboarding"],
  queryFn: () => body(api.GET("/api/onboarding")),
});

function Steps({ setup }: Props) {
  const { t } = useTranslation();
  const step = useProgress().step ?? "welcome";
  const page = useRef<HTMLDivElement>(null);
  const accept = useRef<() => Promise<boolean>>(null);
  const finish = useMutation({
    mutationFn: () => body(api.PUT("/api/onboarding")),
    onSuccess(done) {
      queryClient.setQueryData(onboardingQuery.queryKey, done);
      goTo(null);
    },
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a screen reader starts each step at its top.
  useEffect(() => page.current?.focus(), [step]);
  const index = STEPS.indexOf(step);
  const back = STEPS[index - 1];
  // No task can run without a model.
  const next = step === "preferences" && !setup.ready ? undefined : STEPS[index + 1];
  const skips = (step === "model" && !setup.ready) || step === "task";
  async function goOn() {
    if (accept.current && !(await accept.current())) return;
    if (next) goTo(next);
    else finish.mutate();
  }
  return (
    <div ref={page} tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
      <Splash key={step} title={t(`onboarding.${step}`)} lead={t(`onboarding.${step}Lead`)}>
        {step === "welcome" && <Promises />}
        {step === "model" && <ModelStep setup={setup} />}
        {step === "preferences" && <Preferences mode={setup.mode} accept={accept} />}
        {step === "task" && <FirstTask onStarted={() => finish.mutate()} />}
      </Splash>
      <footer className="border-t">
        <div className="mx-auto flex max-w-lg flex-col gap-2 px-6 py-3">
          <ProblemNotice error={finish.error} />
          <div className="grid grid-cols-[1fr_auto_1fr] items-center gap-3">
            <Button
              look="quiet"
              className="-ms-2 justify-self-start"
              onClick={() => (back ? goTo(back) : finish.mutate())}
            >
              {back && <ChevronLeft />}
              {t(back ? "onboarding.back" : "onboarding.skipAll")}
            </Button>
            <div
              role="img"
              aria-label={t("onboarding.progress", { step: index + 1, steps: STEPS.length })}
              className="flex gap-1.5"
            >
              {STEPS.map((each) => (
                <span
                  key={each}
                  className={`h-1.5 rounded-full ${each === step ? "w-4 bg-accent" : "w-1.5 bg-edge"}`}
                />
              ))}
            </div>
            <Button
              look={skips ? "plain" : "primary"}
              className="justify-self-end"
              busy={finish.isPending}
              onClick={goOn}
            >
              {t(skips ? "onboarding.skip" : back ? "onboarding.next" : "onboarding.begin")}
            </Button>
          </div>
        </div>
      </footer>
    </div>
  );
}

/** Once it is done, a missing model is asked for by itself. */
function Afterwards({ setup }: Props) {
  const { t } = useTranslation();
  useEffect(() => goTo(null), []);
  if (setup.ready) return null;
  return (
    <Splash title={t("onboarding.model")} lead={t("onboarding.modelNeeded")}>
      <ModelChoices setup={setup} />
    </Splash>
  );
}

export function Onboarding({ setup }: Props) {
  const { t } = useTranslation();
  const query = useQuery(onboardingQuery);
  // Even the built-in providers are missing only when the settings cannot be read. The banner says why.
  if (setup.providers.length === 0)
    return <Splash title={t("models.brokenSettings")} lead={t("models.brokenSettingsLead")} />;
  return (
    <Loaded query={query}>
      {({ done }) => (done ? <Afterwards setup={setup} /> : <Steps setup={setup} />)}
    </Loaded>
  );
}
