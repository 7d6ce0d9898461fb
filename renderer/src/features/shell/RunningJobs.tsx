import { useMutation, useQuery } from "@tanstack/react-query";
import { SquareTerminal } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { refresh } from "../../api/queries";
import type { DockProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";

/** A job ends without any event in the log. */
const POLL_MS = 3000;

export function RunningJobs({ conversation: id, latest }: DockProps) {
  const { t } = useTranslation();
  const queryKey = ["jobs", id];
  const { data: jobs } = useQuery({
    queryKey,
    queryFn: () => body(api.GET("/api/conversations/{id}/jobs", { params: { path: { id } } })),
    enabled: latest.tool_started !== undefined,
    refetchInterval: POLL_MS,
  });
  const end = useMutation({
    mutationFn: (job: string) =>
      api.DELETE("/api/conversations/{id}/jobs/{job}", { params: { path: { id, job } } }),
    onSettled: () => refresh(queryKey),
  });
  if (!jobs?.length) return null;
  return (
    <div className="pt-2">
      {jobs.map(({ id: job, command }) => (
        <div key={job} className="flex items-center gap-2 text-sm text-soft">
          <SquareTerminal className="text-faint" />
          <span className="shrink-0">{t("steps.stillRunning")}</span>
          <code title={command} className="truncate text-xs">
            {command}
          </code>
          <Button
            look="quiet"
            className="shrink-0 text-accent!"
            aria-label={t("steps.endJob", { command })}
            disabled={end.isPending}
            onClick={() => end.mutate(job)}
          >
            {t("composer.stop")}
          </Button>
        </div>
      ))}
      <ProblemNotice error={end.error} />
    </div>
  );
}
