import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { Section } from "../../ui/Section";
import { ExportForm } from "./ExportForm";
import { ImportForm } from "./ImportForm";
import { versionsQuery } from "./queries";
import { RestoreDialog } from "./RestoreDialog";
import { SettingsColumn } from "./SettingsColumn";

const AT_FIRST = 5;

function Versions({ versions }: { versions: Schemas["SettingsVersion"][] }) {
  const { t, i18n } = useTranslation();
  const [chosen, choose] = useState<string>();
  const [all, showAll] = useState(false);
  const when = (at: number) =>
    new Date(at * 1000).toLocaleString(i18n.language, { dateStyle: "medium", timeStyle: "medium" });
  const version = versions.find(({ id }) => id === chosen);
  if (versions.length === 0) return <p className="text-faint text-sm">{t("backup.noVersions")}</p>;
  return (
    <>
      <ul className="divide-y rounded-lg border text-sm">
        {versions.slice(0, all ? undefined : AT_FIRST).map(({ id, at, changes }) => (
          <li key={id} className="flex items-center gap-3 py-2 ps-3 pe-2">
            <div className="min-w-0 flex-1">
              <p>{when(at)}</p>
              <p className="truncate text-faint text-xs">
                {changes.length > 0
                  ? t("backup.differsIn", { keys: [...new Set(changes.map(({ key }) => key))].join(", ") })
                  : t("backup.noChanges")}
              </p>
            </div>
            <Button onClick={() => choose(id)}>{t("backup.restore")}…</Button>
          </li>
        ))}
      </ul>
      {!all && versions.length > AT_FIRST && (
        <Button look="quiet" className="self-start" onClick={() => showAll(true)}>
          {t("backup.showAll", { number: versions.length })}
        </Button>
      )}
      {version && (
        <RestoreDialog
          title={t("backup.restoreFrom", { time: when(version.at) })}
          version={version}
          onClose={() => choose(undefined)}
        />
      )}
    </>
  );
}

export function BackupPage() {
  const { t } = useTranslation();
  return (
    <SettingsColumn title={t("backup.title")}>
      <Section title={t("backup.export")} lead={t("backup.exportLead")}>
        <ExportForm />
      </Section>
      <Section title={t("backup.import")} lead={t("backup.importLead")}>
        <ImportForm />
      </Section>
      <Section title={t("backup.versions")} lead={t("backup.versionsLead")}>
        <Loaded query={useQuery(versionsQuery)}>{(versions) => <Versions versions={versions} />}</Loaded>
      </Section>
    </SettingsColumn>
  );
}
