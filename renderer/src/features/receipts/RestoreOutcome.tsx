import { Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Caution } from "../../ui/Caution";
import { Scrollable } from "../../ui/Scrollable";

export function RestoreOutcome({
  event: { direction, restored, conflicts },
}: {
  event: Schemas["FilesRestored"];
}) {
  const { t } = useTranslation();
  return (
    <div role="status" className="flex flex-col gap-2 px-4 py-2.5">
      {(restored.length > 0 || conflicts.length === 0) && (
        <p className="flex items-center gap-2 text-sm text-soft">
          <Check className="text-good" />
          {t(`restore.${direction}Done`, { count: restored.length })}
        </p>
      )}
      {conflicts.length > 0 && (
        <Caution>
          {t("restore.leftAlone", { count: conflicts.length })}
          <Scrollable className="max-h-44 w-full">
            <dl className="grid grid-cols-[auto_1fr] gap-x-3 text-xs">
              {conflicts.map(({ path, kept_as }) => (
                <div key={path} className="contents">
                  <dt className="whitespace-nowrap text-soft">{t("restore.yours")}</dt>
                  <dd className="font-mono">{path}</dd>
                  {kept_as && (
                    <>
                      <dt className="whitespace-nowrap text-soft">{t(`restore.${direction}Kept`)}</dt>
                      <dd className="font-mono">{kept_as}</dd>
                    </>
                  )}
                </div>
              ))}
            </dl>
          </Scrollable>
        </Caution>
      )}
    </div>
  );
}
