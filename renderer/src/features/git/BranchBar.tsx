import { ArrowUp, GitBranch } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { of, type Status, useGitAction } from "./queries";

export function BranchBar({ conversation, status }: { conversation: string; status: Status }) {
  const { t } = useTranslation();
  const { branch, head, behind, push } = status;
  const pushing = useGitAction(conversation, (body: Schemas["GitPushRequest"]) =>
    api.POST("/api/conversations/{id}/git/push", { ...of(conversation), body }),
  );
  const canPush = head && push && (push.commits > 0 || push.is_new);
  const notes = [
    status.merging && t("git.merging"),
    push && (push.commits > 0 ? t("git.unpushed", { count: push.commits }) : !push.is_new && t("git.pushed")),
    behind > 0 && t("git.behind", { count: behind }),
  ];
  return (
    <div className="shrink-0 border-b px-3">
      <div className="flex h-11 items-center gap-2 text-sm">
        <GitBranch className="text-faint" />
        <span className="truncate font-medium">
          {branch ?? t("git.detached", { head: head?.slice(0, 7) })}
        </span>
        <span role="status" className="min-w-0 flex-1 truncate text-faint">
          {notes.filter(Boolean).join(" · ")}
        </span>
        {canPush && (
          <Button
            busy={pushing.isPending}
            onClick={() => pushing.mutate({ head, address: push.address, branch: push.branch })}
          >
            {!pushing.isPending && <ArrowUp />}
            {t("git.push")}
          </Button>
        )}
      </div>
      {canPush && (
        <div className="-mt-1 flex flex-col gap-2 pb-2">
          <p className="wrap-anywhere ps-6 text-faint text-xs">
            {t("git.pushesTo", { address: push.address })}
          </p>
          <ProblemNotice error={pushing.error} />
        </div>
      )}
    </div>
  );
}
