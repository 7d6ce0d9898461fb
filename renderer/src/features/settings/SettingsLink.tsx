import { Settings } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useNavigation } from "../../app/navigation";
import { PageLink } from "../../app/PageLink";
import { usePlaces } from "./settingsPage";

export function SettingsLink() {
  const { t } = useTranslation();
  const current = useNavigation((navigation) => navigation.page);
  const inside = usePlaces().some(({ page }) => page === current);
  return (
    <div className="px-2 pt-2">
      <PageLink page={inside ? current : "settings"}>
        <Settings />
        {t("settings.title")}
      </PageLink>
    </div>
  );
}
