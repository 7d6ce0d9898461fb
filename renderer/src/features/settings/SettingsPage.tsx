import { useQuery } from "@tanstack/react-query";
import { Settings } from "lucide-react";
import { useTranslation } from "react-i18next";
import { setupQuery } from "../../api/queries";
import { useSlot } from "../../app/feature";
import { PageHeader } from "../../app/PageHeader";
import { PageLink } from "../../app/PageLink";

export function SettingsLink() {
  const { t } = useTranslation();
  return (
    <div className="px-2">
      <PageLink page="settings">
        <Settings />
        {t("settings.title")}
      </PageLink>
    </div>
  );
}

export function SettingsPage() {
  const { t } = useTranslation();
  const version = useQuery(setupQuery).data?.version;
  return (
    <>
      <PageHeader title={t("settings.title")} />
      <div className="overflow-y-auto">
        <div className="column">
          {useSlot("settings").map(({ name, Part }) => (
            <Part key={name} />
          ))}
          {version && <p className="py-6 text-faint text-xs">{t("settings.version", { version })}</p>}
        </div>
      </div>
    </>
  );
}
