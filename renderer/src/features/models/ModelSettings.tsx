import { ChevronRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { navigate } from "../../app/navigation";
import { Button } from "../../ui/Button";
import { Section } from "../../ui/Section";
import { WithSetup } from "./WithSetup";

export function ModelSettings() {
  const { t } = useTranslation();
  return (
    <Section title={t("models.title")} lead={t("models.lead")}>
      <WithSetup>
        {(setup) => (
          <div className="flex items-center gap-3 rounded-lg border py-2 ps-3 pe-2 text-sm">
            <div className="min-w-0 flex-1">
              <p className="truncate font-medium">{setup.model ?? t("models.none")}</p>
              <p className="text-faint text-xs">{t("models.mainHint")}</p>
            </div>
            <Button onClick={() => navigate("models")}>
              {t("models.manage")}
              <ChevronRight className="-me-1 text-faint" />
            </Button>
          </div>
        )}
      </WithSetup>
    </Section>
  );
}
