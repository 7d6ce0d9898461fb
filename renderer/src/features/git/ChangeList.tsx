import { Minus, Plus, Undo2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { IconButton } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { legible } from "../workbench/legible";
import { DiscardDialog } from "./DiscardDialog";
import { type Change, of, useGitAction } from "./queries";

const COLOURS: Record<Change["kind"], string> = {
  added: "text-good",
  untracked: "text-good",
  modified: "text-faint",
  renamed: "text-faint",
  deleted: "text-bad",
  conflict: "text-warn",
};

interface Props {
  conversation: string;
  staged: boolean;
  changes: Change[];
  /** Of all of them, where `changes` holds only the first. */
  count: number;
  current?: string;
  onOpen: (path: string) => void;
}

function Name({ change: { path, kind, source } }: { change: Change }) {
  const { t } = useTranslation();
  const start = path.lastIndexOf("/", path.length - 2) + 1;
  return (
    <>
      <span className="truncate">{legible(path.slice(start))}</span>
      <span className="min-w-0 flex-1 truncate text-faint text-xs">
        {legible(source ? `← ${source}` : path.slice(0, Math.max(0, start - 1)))}
      </span>
      <span className={`shrink-0 text-xs ${COLOURS[kind]}`}>{t(`git.${kind}`)}</span>
    </>
  );
}

export function ChangeList({ conversation, staged, changes, count, current, onOpen }: Props) {
  const { t } = useTranslation();
  const [doomed, doom] = useState<Change[] | null>(null);
  const verb = staged ? "unstage" : "stage";
  const move = useGitAction(conversation, (paths: string[] | null) =>
    api.POST(`/api/conversations/{id}/git/${verb}`, { ...of(conversation), body: { paths } }),
  );
  if (count === 0) return null;
  const title = t(staged ? "git.staged" : "git.unstaged");
  const MoveIcon = staged ? Minus : Plus;
  // A conflict is settled by editing it, and a name that ends in a slash is a repository of its own.
  const discardable = staged
    ? []
    : changes.filter(({ kind, path }) => kind !== "conflict" && !path.endsWith("/"));
  return (
    <section aria-label={title} className="px-1.5 not-first:mt-2">
      <div className="flex items-center ps-1.5">
        <h3 className="flex-1 font-medium text-soft text-xs">
          {title} <span className="ms-1 font-normal text-faint tabular-nums">{count}</span>
        </h3>
        {discardable.length > 0 && (
          <IconButton icon={Undo2} label={t("git.discardAll")} onClick={() => doom(discardable)} />
        )}
        <IconButton icon={MoveIcon} label={t(`git.${verb}All`)} onClick={() => move.mutate(null)} />
      </div>
      <ProblemNotice error={move.error} />
      <ul>
        {changes.map((change) => {
          const name = legible(change.path);
          return (
            <li
              key={change.path}
              className={`flex items-center rounded-lg hover:bg-wash ${change.path === current ? "bg-wash" : ""}`}
            >
              <button
                type="button"
                title={name}
                aria-current={change.path === current}
                className="flex h-8 min-w-0 flex-1 items-center gap-2 rounded-lg px-1.5 text-start text-sm"
                onClick={() => onOpen(change.path)}
              >
                <Name change={change} />
              </button>
              {discardable.includes(change) && (
                <IconButton
                  icon={Undo2}
                  label={t("git.discardOne", { name })}
                  onClick={() => doom([change])}
                />
              )}
              <IconButton
                icon={MoveIcon}
                label={t(`git.${verb}One`, { name })}
                disabled={change.path.endsWith("/")}
                onClick={() => move.mutate([change.path])}
              />
            </li>
          );
        })}
      </ul>
      {count > changes.length && (
        <p className="p-1.5 text-faint text-xs">{t("git.more", { count: count - changes.length })}</p>
      )}
      {doomed && <DiscardDialog conversation={conversation} changes={doomed} onClose={() => doom(null)} />}
    </section>
  );
}
