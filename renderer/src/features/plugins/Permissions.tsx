import { Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useWords } from "../../locales/words";
import { Caution } from "../../ui/Caution";
import type { Plugin } from "./queries";

interface Props {
  plugin: Pick<Plugin, "permissions" | "python">;
  /** Marks those that the user has not agreed to before. */
  update?: boolean;
}

export function Permissions({ plugin: { permissions, python }, update = false }: Props) {
  const { t } = useTranslation();
  const say = useWords();
  return (
    <>
      {python && <Caution>{t("plugins.trusted")}</Caution>}
      {permissions.length > 0 ? (
        <div className="text-sm">
          <p className="mb-1 font-medium">{t("plugins.may")}</p>
          <ul className="flex flex-col gap-1">
            {permissions.map((permission) => (
              <li key={permission.name} className="flex items-start gap-2 text-soft">
                <Check className="mt-0.5 text-faint" />
                <span className="wrap-anywhere">{say(permission.text)}</span>
                {update && permission.new && (
                  <span className="shrink-0 rounded-md bg-warn-wash px-1.5 text-warn text-xs">
                    {t("plugins.new")}
                  </span>
                )}
              </li>
            ))}
          </ul>
        </div>
      ) : (
        !python && <p className="text-sm text-soft">{t("plugins.asksNothing")}</p>
      )}
    </>
  );
}
