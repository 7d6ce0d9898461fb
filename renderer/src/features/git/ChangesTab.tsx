import { CircleCheck, GitBranch, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { Button } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { BranchBar } from "./BranchBar";
import { ChangeDiff } from "./ChangeDiff";
import { ChangeList } from "./ChangeList";
import { CommitBox } from "./CommitBox";
import { of, type Shown, type Status, useGitAction, useStatus } from "./queries";

interface Props {
  conversation: string;
  active: boolean;
}

function Empty(props: { icon: LucideIcon; title: string; lead: string; children?: ReactNode }) {
  return (
    <div className="m-auto flex max-w-80 flex-col items-center gap-1 p-6 text-center">
      <props.icon className="mb-2 size-6! text-faint" />
      <p className="font-medium">{props.title}</p>
      <p className="mb-3 text-faint text-sm">{props.lead}</p>
      {props.children}
    </div>
  );
}

function NoRepository({ conversation }: { conversation: string }) {
  const { t } = useTranslation();
  const init = useGitAction(conversation, () =>
    api.POST("/api/conversations/{id}/git/init", of(conversation)),
  );
  return (
    <Empty icon={GitBranch} title={t("git.none")} lead={t("git.noneLead")}>
      <Button look="primary" className="mb-2" busy={init.isPending} onClick={() => init.mutate()}>
        {t("git.init")}
      </Button>
      <ProblemNotice error={init.error} />
    </Empty>
  );
}

function Repository({ conversation, active, status }: Props & { status: Status }) {
  const { t } = useTranslation();
  const [chosen, choose] = useState<Shown | null>(null);
  const sideOf = (staged: boolean) => (staged ? status.staged : status.unstaged);
  // A file that is staged or unstaged while its diff is open is followed to the other list.
  const shown =
    chosen &&
    [chosen, { ...chosen, staged: !chosen.staged }].find(({ path, staged }) =>
      sideOf(staged).some((change) => change.path === path),
    );
  return (
    <>
      <BranchBar conversation={conversation} status={status} />
      {status.staged_count + status.unstaged_count === 0 && !status.merging ? (
        <Empty icon={CircleCheck} title={t("git.clean")} lead={t("git.cleanLead")} />
      ) : (
        <>
          <CommitBox conversation={conversation} status={status} />
          <div
            className={`overflow-y-auto pb-2 ${shown ? "max-h-[35%] shrink-0 border-b" : "min-h-0 flex-1"}`}
          >
            {[true, false].map((staged) => (
              <ChangeList
                key={String(staged)}
                conversation={conversation}
                staged={staged}
                changes={sideOf(staged)}
                count={staged ? status.staged_count : status.unstaged_count}
                current={shown?.staged === staged ? shown.path : undefined}
                onOpen={(path) => choose({ path, staged })}
              />
            ))}
          </div>
        </>
      )}
      {shown && (
        <ChangeDiff
          conversation={conversation}
          active={active}
          top={status.top}
          shown={shown}
          onClose={() => choose(null)}
        />
      )}
    </>
  );
}

export default function ChangesTab({ conversation, active }: Props) {
  const query = useStatus(conversation, active);
  return (
    <div className="flex h-full min-h-0 min-w-0 flex-1 flex-col">
      <Loaded query={query.error ? { ...query, data: undefined } : query}>
        {(status) =>
          status ? (
            <Repository conversation={conversation} active={active} status={status} />
          ) : (
            <NoRepository conversation={conversation} />
          )
        }
      </Loaded>
    </div>
  );
}
