import { Check } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Caution } from "../../ui/Caution";
import { Section } from "../../ui/Section";
import { SettingsColumn } from "../settings/SettingsColumn";
import { BackupForm } from "./BackupForm";
import { BackupList } from "./BackupList";
import { forgetOutcome, lastOutcome } from "./requests";

export function DataPage() {
  const { t } = useTranslation();
  const [outcome] = useState(lastOutcome);
  useEffect(forgetOutcome, []);
  return (
    <SettingsColumn title={t("data.title")}>
      <Section title={t("data.backup")} lead={t("data.backupLead")}>
        <BackupForm />
      </Section>
      <Section title={t("data.restore")} lead={t("data.restoreLead")}>
        {outcome && (
          <p role="status" className="flex items-center gap-1.5 text-good text-sm">
            <Check />
            {t("data.restored", { number: outcome.conversations })}
          </p>
        )}
        {!!outcome?.missing.length && (
          <Caution>{t("data.missing", { names: outcome.missing.join(", ") })}</Caution>
        )}
        <BackupList />
      </Section>
    </SettingsColumn>
  );
}
