import { useTranslation } from "react-i18next";
import { usePreferences } from "../../app/preferences";
import { Section } from "../../ui/Section";
import { Segments } from "../../ui/Segments";

export function Appearance() {
  const { t } = useTranslation();
  const preferences = usePreferences();
  return (
    <Section title={t("settings.appearance")} lead={t("settings.appearanceLead")}>
      <Segments
        label={t("settings.theme")}
        value={preferences.theme}
        options={(["system", "light", "dark"] as const).map((value) => ({
          value,
          label: t(`settings.${value}`),
        }))}
        onChange={(theme) => usePreferences.setState({ theme })}
      />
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
    </Section>
  );
}
