import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { PageHeader } from "../../app/PageHeader";
import { Button } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { Modal } from "../../ui/Modal";
import { Section } from "../../ui/Section";
import { LibraryRow } from "./LibraryRow";
import { ModelForm } from "./ModelForm";
import { Providers } from "./Providers";
import { libraryQuery } from "./queries";
import { RolesForm } from "./RolesForm";
import { WithSetup } from "./WithSetup";

function Sections({ setup, library }: { setup: Schemas["Setup"]; library: Schemas["ModelLibrary"] }) {
  const { t } = useTranslation();
  const [adding, setAdding] = useState(false);
  return (
    <div className="relative overflow-y-auto">
      <div className="column pb-8">
        <Section title={t("models.library")} lead={t("models.libraryLead")}>
          {library.models.length === 0 ? (
            <p className="text-faint text-sm">{t("models.libraryEmpty")}</p>
          ) : (
            <ul className="divide-y rounded-lg border">
              {library.models.map((model) => (
                <LibraryRow key={model.id} model={model} library={library} />
              ))}
            </ul>
          )}
          <Button className="self-start" onClick={() => setAdding(true)}>
            <Plus />
            {t("models.add")}
          </Button>
        </Section>
        {library.models.length > 0 && (
          <Section title={t("models.roles")} lead={t("models.rolesLead")}>
            <RolesForm library={library} />
          </Section>
        )}
        <Section title={t("models.providers")} lead={t("models.providersLead")}>
          <Providers providers={setup.providers.filter((provider) => provider.in_use)} />
        </Section>
      </div>
      {adding && (
        <Modal title={t("models.add")} onClose={() => setAdding(false)}>
          <div className="overflow-y-auto px-4 pt-1 pb-4">
            <ModelForm
              setup={setup}
              main={false}
              saveLabel={t("common.save")}
              onSaved={() => setAdding(false)}
            />
          </div>
        </Modal>
      )}
    </div>
  );
}

export function ModelsPage() {
  const { t } = useTranslation();
  const query = useQuery(libraryQuery);
  return (
    <>
      <PageHeader title={t("models.title")} />
      <WithSetup>
        {(setup) => (
          <Loaded query={query}>{(library) => <Sections setup={setup} library={library} />}</Loaded>
        )}
      </WithSetup>
    </>
  );
}
