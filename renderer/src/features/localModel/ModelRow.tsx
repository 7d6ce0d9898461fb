import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { setupQuery } from "../../api/queries";
import { Refusal } from "../../api/refusal";
import { useWords } from "../../locales/words";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { bytes } from "./bytes";
import { PullMeter } from "./PullMeter";
import { type LocalModel, makeDefault, PROGRAM, pause, pull, remove, useChange } from "./queries";
import { RemoveButton } from "./RemoveButton";

function Tag({ children }: { children: ReactNode }) {
  return <span className="shrink-0 rounded-md bg-wash px-1.5 text-soft text-xs">{children}</span>;
}

function useSummary({ name, state, source, about, size, kept, window }: LocalModel): string {
  const { t, i18n } = useTranslation();
  const say = useWords();
  if (state === "paused") return t("localModel.paused", { size: bytes(kept) });
  if (name === PROGRAM) return state === "ready" ? source : t("localModel.program");
  if (state !== "ready") return about ? say(about) : source;
  return t("localModel.ready", { size: bytes(size), window: window?.toLocaleString(i18n.language) });
}

/** A model, or llama.cpp. A model is `runnable` once llama.cpp is there. */
export function ModelRow({ model, runnable }: { model: LocalModel; runnable: boolean }) {
  const { t } = useTranslation();
  const change = useChange();
  const summary = useSummary(model);
  const { name, state, progress, problem } = model;
  const isDefault = useQuery(setupQuery).data?.model === `local/${name}`;
  const act = (action: (name: string) => Promise<unknown>) => () => change.mutate(() => action(name));
  return (
    <li aria-label={name} className="flex flex-col gap-2 px-3 py-2.5">
      <div className="flex flex-wrap items-center gap-x-1 gap-y-2">
        <div className="me-2 min-w-40 flex-1">
          <p className="flex items-center gap-2">
            <span className="truncate font-medium">{name}</span>
            {model.recommended && state !== "ready" && <Tag>{t("localModel.recommended")}</Tag>}
            {isDefault && state === "ready" && <Tag>{t("localModel.default")}</Tag>}
            {model.running && <Tag>{t("localModel.running")}</Tag>}
          </p>
          <p className="wrap-anywhere text-faint text-xs">{summary}</p>
          {model.tools === false && <p className="text-warn text-xs">{t("localModel.noTools")}</p>}
        </div>
        {state === "pulling" && <Button onClick={act(pause)}>{t("localModel.pause")}</Button>}
        {state === "paused" && <Button onClick={act(pull)}>{t("localModel.resume")}</Button>}
        {state === "offered" && model.size > 0 && (
          <Button busy={change.isPending} onClick={act(pull)}>
            {!change.isPending && <Download />}
            {t("localModel.downloadSize", { size: bytes(model.size) })}
          </Button>
        )}
        {state === "ready" && runnable && !isDefault && (
          <Button onClick={act(makeDefault)}>{t("localModel.use")}</Button>
        )}
        {name !== PROGRAM && state !== "pulling" && (state !== "offered" || problem) && (
          <RemoveButton model={model} onRemove={act(remove)} />
        )}
      </div>
      {progress && <PullMeter progress={progress} />}
      <ProblemNotice error={change.error ?? (problem && new Refusal(problem))} />
    </li>
  );
}
