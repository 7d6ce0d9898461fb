import { useTranslation } from "react-i18next";
import { Section } from "../../ui/Section";
import { ModelForm } from "./ModelForm";
import { WithSetup } from "./WithSetup";

export function ModelSettings() {
  const { t } = useTranslation();
  return (
    <Section title={t("models.title")} lead={t("models.lead")}>
      <WithSetup>{(setup) => <ModelForm setup={setup} saveLabel={t("common.save")} />}</WithSetup>
    </Section>
  );
}
