import { lazy, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { refresh, setupQuery } from "../../api/queries";
import { Refusal } from "../../api/refusal";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Splash } from "../../ui/Splash";
import { WithSetup } from "./WithSetup";

const Welcome = lazy(async () => ({ default: (await import("./Welcome")).Welcome }));

export function FirstRun({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  return (
    <WithSetup>
      {(setup) =>
        setup.ready ? (
          children
        ) : setup.providers.length === 0 && setup.problem ? (
          // Even the built-in providers are missing only when the settings cannot be read.
          <Splash title={t("models.brokenSettings")} lead={t("models.brokenSettingsLead")}>
            <ProblemNotice error={new Refusal(setup.problem)}>
              <Button onClick={() => refresh(setupQuery.queryKey)}>{t("common.tryAgain")}</Button>
            </ProblemNotice>
          </Splash>
        ) : (
          <Welcome setup={setup} />
        )
      }
    </WithSetup>
  );
}
