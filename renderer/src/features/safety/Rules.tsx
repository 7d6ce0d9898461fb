import { Pencil, Plus, Trash } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Button, IconButton } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { useSaveSafety } from "./queries";
import { RuleForm } from "./RuleForm";

type Rule = Schemas["Rule"];

const BLANK: Rule = { kind: "path", pattern: "", action: "ask" };
const COLOURS = { automatic: "text-good", ask: "text-warn", off: "text-bad" };

export function Rules({ rules }: { rules: Rule[] }) {
  const { t } = useTranslation();
  const save = useSaveSafety();
  // The position of the rule in the form, which for a new one is past the end.
  const [editing, setEditing] = useState<number>();
  const [removed, setRemoved] = useState<Rule>();
  const write = (next: Rule[], gone?: Rule) =>
    save.mutate(
      { rules: next },
      {
        onSuccess() {
          setEditing(undefined);
          setRemoved(gone);
        },
      },
    );
  return (
    <>
      {rules.length === 0 && editing === undefined && <p className="text-faint text-sm">{t("rules.none")}</p>}
      {rules.length > 0 && (
        <ul className="divide-y rounded-lg border">
          {[...rules.entries()].map(([position, rule]) => (
            <li key={position} className="flex items-center py-2 ps-3 pe-2 text-sm">
              <div className="min-w-0 flex-1">
                <code className="wrap-anywhere text-xs">{rule.pattern}</code>
                <p className="text-faint text-xs">
                  {t(`rules.${rule.kind}`)}
                  {rule.agent && ` · ${t("rules.onlyFor", { agent: rule.agent })}`}
                </p>
              </div>
              <span className={`px-2 ${COLOURS[rule.action]}`}>{t(`rules.${rule.action}`)}</span>
              <IconButton
                icon={Pencil}
                label={t("rules.change", { pattern: rule.pattern })}
                onClick={() => setEditing(position)}
              />
              <IconButton
                icon={Trash}
                label={t("rules.remove", { pattern: rule.pattern })}
                disabled={save.isPending}
                onClick={() => write(rules.toSpliced(position, 1), rule)}
              />
            </li>
          ))}
        </ul>
      )}
      {editing === undefined ? (
        <div className="flex items-center gap-3">
          <Button onClick={() => setEditing(rules.length)}>
            <Plus />
            {t("rules.add")}
          </Button>
          {removed && (
            <p role="status" className="flex items-center gap-2 text-sm text-soft">
              {t("rules.removed")}
              <button
                type="button"
                disabled={save.isPending}
                onClick={() => write([...rules, removed])}
                className="rounded-sm text-accent underline"
              >
                {t("restore.undo")}
              </button>
            </p>
          )}
        </div>
      ) : (
        <RuleForm
          key={editing}
          initial={rules[editing] ?? BLANK}
          busy={save.isPending}
          onSave={(rule) => write(rules.toSpliced(editing, 1, rule))}
          onCancel={() => {
            save.reset();
            setEditing(undefined);
          }}
        />
      )}
      <ProblemNotice error={save.error} />
    </>
  );
}
