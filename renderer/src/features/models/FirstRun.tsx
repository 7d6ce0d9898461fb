import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Splash } from "../../ui/Splash";
import { ModelForm } from "./ModelForm";
import { WithSetup } from "./WithSetup";

export function FirstRun({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  return (
    <WithSetup>
      {(setup) =>
        setup.ready ? (
          children
        ) : (
          <Splash title={t("models.welcome")} lead={t("models.welcomeLead")}>
            <ModelForm setup={setup} saveLabel={t("models.start")} />
          </Splash>
        )
      }
    </WithSetup>
  );
}
