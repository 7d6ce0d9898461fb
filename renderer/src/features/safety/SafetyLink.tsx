import { Shield } from "lucide-react";
import { useTranslation } from "react-i18next";
import { PageLink } from "../../app/PageLink";

export function SafetyLink() {
  const { t } = useTranslation();
  return (
    <div className="px-2 pt-2">
      <PageLink page="safety">
        <Shield />
        {t("safety.title")}
      </PageLink>
    </div>
  );
}
