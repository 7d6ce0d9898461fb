import { MessageSquare } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { navigate } from "../../app/navigation";
import { moment } from "../../locales/figures";
import { IconButton } from "../../ui/Button";
import { KINDS } from "./auditFilter";

type Entry = Schemas["AuditEntry"];

const COLUMNS = ["time", "decision", "kind", "target", "tool", "by"] as const;
const DECIDERS = ["mode", "rule", "grant", "built-in", "owner"] as const;
const CHANGES = [
  "mode",
  "rules_settings",
  "sandbox_settings",
  "undo_settings",
  "undo",
  "redo",
  "terminal",
] as const;
const COLOURS: Partial<Record<Entry["decision"], string>> = {
  asked: "text-warn",
  denied: "text-bad",
  approved: "text-good",
  granted: "text-good",
};

const Row = memo(function Row({ entry }: { entry: Entry }) {
  const { t, i18n } = useTranslation();
  const { conversation } = entry;
  const kind = KINDS.find((each) => each === entry.kind);
  const change = CHANGES.find((each) => each === entry.kind);
  const decider = DECIDERS.find((each) => each === entry.by);
  return (
    <tr className="border-b align-baseline *:py-2 *:pe-4">
      <td className="ps-5 text-faint tabular-nums">{moment(i18n.language, entry.at)}</td>
      <td className={COLOURS[entry.decision]}>{t(`audit.${entry.decision}`)}</td>
      <td>{kind ? t(`effects.${kind}`) : change ? t(`audit.kind_${change}`) : entry.kind}</td>
      <td className="w-full min-w-56">
        <code title={entry.target} className="wrap-anywhere line-clamp-3 whitespace-normal text-xs">
          {entry.target}
        </code>
      </td>
      <td className="font-mono text-soft text-xs">{entry.tool}</td>
      <td className="text-soft">{decider ? t(`audit.by_${decider}`) : entry.by}</td>
      <td className="py-0.5! align-top">
        {conversation && (
          <IconButton
            icon={MessageSquare}
            label={t("audit.open")}
            onClick={() => navigate("conversation", conversation)}
          />
        )}
      </td>
    </tr>
  );
});

export function AuditTable({ entries }: { entries: Entry[] }) {
  const { t } = useTranslation();
  return (
    <table className="w-full whitespace-nowrap text-sm">
      <thead className="sticky top-0 bg-sunken text-faint text-xs">
        <tr>
          {COLUMNS.map((column) => (
            <th key={column} className="py-1.5 pe-4 text-start font-medium first:ps-5">
              {t(`audit.${column}`)}
            </th>
          ))}
          <th>
            <span className="sr-only">{t("audit.conversation")}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <Row key={entry.id} entry={entry} />
        ))}
      </tbody>
    </table>
  );
}
