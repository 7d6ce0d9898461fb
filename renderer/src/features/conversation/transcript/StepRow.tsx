import { Plug, Wrench } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import type { Schemas } from "../../../api/types";
import { useRegistered } from "../../../app/feature";
import { duration } from "../../../locales/duration";
import { useWords } from "../../../locales/words";
import { Mention } from "../../../ui/markdown/Mention";
import { Output } from "../../../ui/Output";
import { LineCounts } from "../../../ui/Preview";
import { Spinner } from "../../../ui/Spinner";
import type { Feed } from "../log/feed";
import type { Step } from "../log/items";
import { callArguments, meant } from "./callArguments";
import { Line } from "./Line";
import { StepDetails } from "./StepDetails";

const OUTCOME_COLOURS = {
  error: "text-bad",
  denied: "text-warn",
  stopped: "text-faint",
  unknown: "text-warn",
};

function Facts({ step: { previews, result, state } }: { step: Step }) {
  const { t } = useTranslation();
  const outcome = state === "abandoned" ? "stopped" : result?.outcome;
  const diffs = outcome === "ok" ? previews.filter((preview) => preview.kind === "diff") : [];
  const code = previews.find((preview) => preview.kind === "command")?.exit_code;
  return (
    <>
      {diffs.length > 0 && (
        <LineCounts
          added={diffs.reduce((sum, diff) => sum + diff.added, 0)}
          removed={diffs.reduce((sum, diff) => sum + diff.removed, 0)}
        />
      )}
      {code ? (
        <span className="shrink-0 text-bad text-xs">{t("steps.exit", { code })}</span>
      ) : (
        outcome &&
        outcome !== "ok" && (
          <span className={`shrink-0 text-xs ${OUTCOME_COLOURS[outcome]}`}>{t(`steps.${outcome}`)}</span>
        )
      )}
      {result && result.seconds >= 1 && (
        <span className="shrink-0 text-faint text-xs">{duration(t, result.seconds)}</span>
      )}
    </>
  );
}

/** The user's answer to the step's question, or their note on denying it. */
function Said({ answer }: { answer: Schemas["Answer"] }) {
  const { t } = useTranslation();
  const filled = Object.entries(answer.values ?? {}).map(
    ([name, value]) =>
      `${name}: ${typeof value === "boolean" ? t(value ? "common.yes" : "common.no") : value}`,
  );
  const said = [...filled, answer.text].filter(Boolean).join(" · ");
  return said && <p className="wrap-break-word ms-6 mb-1 border-s-2 ps-2 text-sm">{said}</p>;
}

interface Props {
  step: Step;
  feed: Feed;
  open: boolean | undefined;
  running: boolean;
  onToggle: (open: boolean) => void;
}

export function StepRow({ step, feed, open, running, onToggle }: Props) {
  const say = useWords();
  const call = meant(step.call);
  const unregistered = { icon: call.name.includes("__") ? Plug : Wrench, subject: "", opens: false };
  const { icon: Icon, subject, opens } = useRegistered("tools", call.name) ?? unregistered;
  const pending = step.state === "pending";
  const live = useStore(feed.store, ({ streams }) =>
    pending ? streams.outputs.get(step.call.id) : undefined,
  );
  const title = step.title ? say(step.title) : (subject && callArguments(call).get(subject)) || call.name;
  const path = opens && subject && step.result?.outcome === "ok" && callArguments(call).get(subject);
  return (
    <>
      <div className="group/file flex items-center gap-1 *:first:min-w-0">
        <Line icon={pending && running ? <Spinner /> : <Icon />} open={open ?? false} onToggle={onToggle}>
          <span className="truncate">{title}</span> <Facts step={step} />
        </Line>
        {path && <Mention path={path} />}
      </div>
      {step.answer && <Said answer={step.answer} />}
      {(open || live) && (
        <div className="ms-6 mt-0.5 mb-2 divide-y overflow-hidden rounded-lg border bg-sunken">
          {open && <StepDetails step={step} conversation={feed.id} />}
          {live && <Output text={live} follow />}
        </div>
      )}
    </>
  );
}
