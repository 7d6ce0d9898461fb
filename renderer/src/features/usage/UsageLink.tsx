import { ChartColumn } from "lucide-react";
import { useTranslation } from "react-i18next";
import { PageLink } from "../../app/PageLink";

export function UsageLink() {
  const { t } = useTranslation();
  return (
    <div className="px-2">
      <PageLink page="usage">
        <ChartColumn />
        {t("usage.title")}
      </PageLink>
    </div>
  );
}
