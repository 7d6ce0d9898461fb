import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { PageHeader } from "../../app/PageHeader";
import { Loaded } from "../../ui/Loaded";
import { Section } from "../../ui/Section";
import { Grants } from "./Grants";
import { safetyQuery } from "./queries";
import { Rules } from "./Rules";
import { SandboxForm } from "./SandboxForm";
import { SandboxState } from "./SandboxState";
import { UndoForm } from "./UndoForm";

export function SafetyPage() {
  const { t } = useTranslation();
  return (
    <>
      <PageHeader title={t("safety.title")} />
      <Loaded query={useQuery(safetyQuery)}>
        {({ sandbox = {}, rules = [], undo = {} }) => (
          <div className="relative overflow-y-auto">
            <div className="column pb-8">
              <Section title={t("sandbox.title")} lead={t("sandbox.lead")}>
                <SandboxState />
                <SandboxForm saved={sandbox} />
              </Section>
              <Section title={t("rules.title")} lead={t("rules.lead")}>
                <Rules rules={rules} />
              </Section>
              <Section title={t("grants.title")} lead={t("grants.lead")}>
                <Grants />
              </Section>
              <Section title={t("safety.undo")} lead={t("safety.undoLead")}>
                <UndoForm saved={undo} />
              </Section>
            </div>
          </div>
        )}
      </Loaded>
    </>
  );
}
