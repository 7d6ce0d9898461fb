import { useMutation } from "@tanstack/react-query";
import {
  ArrowRight,
  CalendarDays,
  CircleCheck,
  FolderOpen,
  ShieldCheck,
  Table,
  Timer,
  Undo2,
} from "lucide-react";
import { Suspense, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Mode, Schemas } from "../../api/types";
import { type SuggestionProps, useSlot } from "../../app/feature";
import { navigate } from "../../app/navigation";
import { Button } from "../../ui/Button";
import { Input } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { ModelChoices } from "../models/ModelChoices";
import { ThemeAndLanguage } from "../settings/AppearancePage";
import { DefaultMode } from "../settings/DefaultMode";
import { goTo } from "./progress";

const PROMISES = [
  ["works", FolderOpen],
  ["asks", ShieldCheck],
  ["undoes", Undo2],
] as const;

// Each makes its own files, and needs no folder, command or network.
const TASKS = [
  ["week", CalendarDays],
  ["budget", Table],
  ["timer", Timer],
] as const;

export function Promises() {
  const { t } = useTranslation();
  return (
    <ul className="flex flex-col gap-4">
      {PROMISES.map(([name, Icon]) => (
        <li key={name} className="flex items-center gap-3">
          <span className="rounded-lg bg-accent-wash p-2.5 text-accent">
            <Icon />
          </span>
          <div>
            <p className="font-medium">{t(`onboarding.${name}`)}</p>
            <p className="text-faint text-sm">{t(`onboarding.${name}Detail`)}</p>
          </div>
        </li>
      ))}
    </ul>
  );
}

/** It moves on by itself when a model arrives, but not for someone who came back to it. */
export function ModelStep({ setup }: { setup: Schemas["Setup"] }) {
  const { t } = useTranslation();
  const [hadOne] = useState(setup.ready);
  const [changing, setChanging] = useState<string | null>();
  useEffect(() => {
    if (setup.ready && !hadOne) goTo("preferences");
  }, [setup.ready, hadOne]);
  if (!setup.ready || !hadOne || changing === setup.model) return <ModelChoices setup={setup} />;
  return (
    <div className="flex items-center gap-2.5 rounded-lg border bg-raised py-2 ps-3 pe-2">
      <CircleCheck className="text-good" />
      <p className="min-w-0 flex-1 truncate font-medium">{setup.model}</p>
      <Button onClick={() => setChanging(setup.model)}>{t("onboarding.changeModel")}</Button>
    </div>
  );
}

export function Preferences({ mode, accept }: { mode: Mode } & SuggestionProps) {
  return (
    <>
      <div className="flex flex-col gap-4">
        <ThemeAndLanguage />
        <DefaultMode saved={mode} />
      </div>
      <Suspense>
        {useSlot("suggestion").map(({ name, Part }) => (
          <Part key={name} accept={accept} />
        ))}
      </Suspense>
    </>
  );
}

export function FirstTask({ onStarted }: { onStarted: () => void }) {
  const { t } = useTranslation();
  const start = useMutation({
    mutationFn: (prompt: string) => body(api.POST("/api/runs", { body: { prompt, origin: "app" } })),
    onSuccess({ conversation }) {
      onStarted();
      navigate("conversation", conversation);
    },
  });
  return (
    <fieldset disabled={start.isPending} className="flex min-w-0 flex-col gap-2">
      {TASKS.map(([name, Icon]) => (
        <button
          key={name}
          type="button"
          onClick={() => start.mutate(t(`onboarding.${name}Prompt`))}
          className="flex items-center gap-3 rounded-lg border bg-raised px-3 py-2.5 text-start hover:bg-wash disabled:opacity-45"
        >
          <Icon className="text-accent" />
          <span className="flex-1">
            <span className="block font-medium">{t(`onboarding.${name}`)}</span>{" "}
            <span className="block text-faint text-sm">{t(`onboarding.${name}Prompt`)}</span>
          </span>
          <ArrowRight className="text-faint" />
        </button>
      ))}
      <form
        className="mt-2 flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          start.mutate(String(new FormData(event.currentTarget).get("task")));
        }}
      >
        <Input name="task" required aria-label={t("onboarding.own")} placeholder={t("onboarding.own")} />
        <Button type="submit" busy={start.isPending}>
          {t("onboarding.start")}
        </Button>
      </form>
      <ProblemNotice error={start.error} />
    </fieldset>
  );
}
