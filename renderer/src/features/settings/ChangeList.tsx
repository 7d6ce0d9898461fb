import { ArrowRight, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";

export function ChangeList({ changes }: { changes: Schemas["SettingChange"][] }) {
  const { t } = useTranslation();
  const say = useWords();
  if (changes.length === 0) return <p className="text-faint text-sm">{t("backup.noChanges")}</p>;
  const value = (text: string | null) =>
    text === null ? <span className="text-faint">{t("backup.unset")}</span> : <code>{text}</code>;
  return (
    <ul
      aria-label={t("backup.changes")}
      className="shrink-0 divide-y overflow-hidden rounded-lg border text-sm"
    >
      {changes.map(({ key, before, after, caution }) => (
        <li
          key={`${key} ${before} ${after}`}
          className={`wrap-anywhere px-3 py-2 ${caution ? "bg-warn-wash" : ""}`}
        >
          <code className="font-medium text-xs">{key}</code>
          <p className="flex flex-wrap items-center gap-x-2 text-soft text-xs">
            {value(before)}
            <ArrowRight role="img" aria-hidden={false} aria-label={t("backup.becomes")} className="size-3" />
            {value(after)}
          </p>
          {caution && (
            <p className="mt-1 flex gap-1.5 text-warn">
              <TriangleAlert className="mt-0.5" />
              {say(caution)}
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
