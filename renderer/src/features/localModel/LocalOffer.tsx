import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { AddForm } from "./AddForm";
import { DownloadsForm } from "./DownloadsForm";
import { ModelList } from "./ModelList";

export function LocalOffer() {
  const { t } = useTranslation();
  const [more, setMore] = useState(false);
  return (
    <section aria-label={t("localModel.offerTitle")} className="flex flex-col gap-2">
      <div>
        <h2 className="font-semibold">{t("localModel.offerTitle")}</h2>
        <p className="text-faint text-sm">{t("localModel.offerLead")}</p>
      </div>
      <ModelList brief={!more} />
      <Button look="quiet" aria-expanded={more} className="self-start" onClick={() => setMore(!more)}>
        <ChevronRight className={more ? "rotate-90" : ""} />
        {t("localModel.more")}
      </Button>
      {more && (
        <div className="flex flex-col gap-4">
          <AddForm />
          <DownloadsForm />
        </div>
      )}
    </section>
  );
}
