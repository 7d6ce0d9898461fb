import { Command } from "cmdk";
import { useTranslation } from "react-i18next";
import { moment } from "../../locales/figures";
import type { Choice } from "./choices";
import { KeyCaps } from "./KeyCaps";

export function ChoiceRow({ choice, onChoose }: { choice: Choice; onChoose: () => void }) {
  const { t, i18n } = useTranslation();
  const { id, icon: Icon, title, detail, at, keys } = choice;
  return (
    <Command.Item
      value={id}
      onSelect={onChoose}
      className="flex cursor-default gap-2.5 rounded-md px-2.5 py-1.5 text-sm data-[selected=true]:bg-wash"
    >
      <Icon className="mt-0.5 text-soft" />
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-3">
          <bdi className="flex-1 truncate">{title || t("conversation.untitled")}</bdi>
          {at !== undefined && (
            <span className="shrink-0 text-faint text-xs">{moment(i18n.language, at)}</span>
          )}
          {keys && <KeyCaps keys={keys} />}
        </div>
        {detail && <p className="wrap-anywhere line-clamp-2 text-soft text-xs">{detail}</p>}
      </div>
    </Command.Item>
  );
}
