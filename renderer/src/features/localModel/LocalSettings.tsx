import { useTranslation } from "react-i18next";
import { Section } from "../../ui/Section";
import { SettingsColumn } from "../settings/SettingsColumn";
import { AddForm } from "./AddForm";
import { DownloadsForm } from "./DownloadsForm";
import { ModelList } from "./ModelList";

export function LocalSettings() {
  const { t } = useTranslation();
  return (
    <SettingsColumn title={t("configuration.localModels")}>
      <Section title={t("localModel.title")} lead={t("localModel.lead")}>
        <ModelList />
        <AddForm />
      </Section>
      <Section title={t("downloads.title")} lead={t("downloads.lead")}>
        <DownloadsForm />
      </Section>
    </SettingsColumn>
  );
}
