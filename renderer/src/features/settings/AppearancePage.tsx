import { useTranslation } from "react-i18next";
import { usePreferences, ZOOMS } from "../../app/preferences";
import { Section } from "../../ui/Section";
import { Segments } from "../../ui/Segments";
import { SettingsColumn } from "./SettingsColumn";

export function ThemeAndLanguage() {
  const { t } = useTranslation();
  const preferences = usePreferences();
  return (
    <>
      <Segments
        label={t("settings.language")}
        value={preferences.language}
        options={[
          { value: "system", label: t("settings.system") },
          { value: "en", label: "English" },
          { value: "zh", label: "简体中文" },
        ]}
        onChange={(language) => usePreferences.setState({ language })}
      />
      <Segments
        label={t("settings.theme")}
        value={preferences.theme}
        options={(["system", "light", "dark"] as const).map((value) => ({
          value,
          label: t(`settings.${value}`),
        }))}
        onChange={(theme) => usePreferences.setState({ theme })}
      />
    </>
  );
}

export function AppearancePage() {
  const { t } = useTranslation();
  const { zoom, enterSends } = usePreferences();
  return (
    <SettingsColumn title={t("settings.appearance")}>
      <Section title={t("configuration.display")} lead={t("settings.appearanceLead")}>
        <ThemeAndLanguage />
        <Segments
          label={t("configuration.zoom")}
          value={String(zoom)}
          options={ZOOMS.map((value) => ({ value: String(value), label: `${Math.round(value * 100)}%` }))}
          onChange={(value) => usePreferences.setState({ zoom: Number(value) })}
        />
      </Section>
      <Section title={t("configuration.keyboard")} lead={t("configuration.keyboardLead")}>
        <Segments
          label={t("configuration.sendWith")}
          value={enterSends ? "Enter" : "Shift+Enter"}
          options={["Enter", "Shift+Enter"].map((value) => ({ value, label: value }))}
          onChange={(key) => usePreferences.setState({ enterSends: key === "Enter" })}
        />
      </Section>
    </SettingsColumn>
  );
}
