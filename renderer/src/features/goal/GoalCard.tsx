import { useMutation } from "@tanstack/react-query";
import { ChevronDown, CircleAlert, CircleCheck, CircleSlash, Target } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { DockProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Scrollable } from "../../ui/Scrollable";

const MARKS = {
  active: { Icon: Target, colour: "text-accent" },
  met: { Icon: CircleCheck, colour: "text-good" },
  unmet: { Icon: CircleAlert, colour: "text-warn" },
  dropped: { Icon: CircleSlash, colour: "text-faint" },
};

export function GoalCard({ conversation: id, latest: { goal, user_message } }: DockProps) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const drop = useMutation({
    mutationFn: () => api.DELETE("/api/conversations/{id}/goal", { params: { path: { id } } }),
  });
  if (!goal) return null;
  const { text, status, round, rounds, reason, confidence } = goal;
  if (status !== "active" && goal.number < (user_message?.number ?? 0)) return null;
  const { Icon, colour } = MARKS[status];
  return (
    <section aria-label={t("goal.active")} className="dock">
      <div className="flex items-center pe-1">
        <button
          type="button"
          aria-expanded={open}
          disabled={!text}
          onClick={() => setOpen(!open)}
          className="flex h-8 min-w-0 flex-1 items-center gap-2 rounded-t-lg ps-3 pe-2 text-start"
        >
          <Icon className={colour} />
          <span className="shrink-0 font-medium">{t(`goal.${status}`)}</span>
          <span className="flex-1 truncate text-soft">{!open && text}</span>
          {status !== "dropped" && (
            <span className="shrink-0 text-faint text-xs tabular-nums">
              {t("goal.rounds", { round, rounds })}
            </span>
          )}
          {text && <ChevronDown className={`text-faint ${open ? "" : "rotate-180"}`} />}
        </button>
        {status === "active" && (
          <Button
            look="quiet"
            busy={drop.isPending}
            onClick={() => drop.mutate()}
            className="h-6! shrink-0 text-accent!"
          >
            {t("goal.drop")}
          </Button>
        )}
      </div>
      {((open && text) || reason) && (
        <Scrollable className="max-h-[20dvh]">
          <div className="wrap-anywhere flex flex-col gap-1 ps-9 pe-3 pb-2">
            {open && <p className="whitespace-pre-wrap">{text}</p>}
            {reason && (
              <p className={`text-faint text-xs ${open ? "" : "line-clamp-2"}`}>
                {confidence
                  ? t("goal.judgedSure", { reason, percent: Math.round(confidence * 100) })
                  : t("goal.judged", { reason })}
              </p>
            )}
          </div>
        </Scrollable>
      )}
      {drop.error && (
        <div className="px-2 pb-2">
          <ProblemNotice error={drop.error} />
        </div>
      )}
    </section>
  );
}
