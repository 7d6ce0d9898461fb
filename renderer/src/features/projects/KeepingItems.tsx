import { Archive, ArchiveRestore, Pencil, Pin, PinOff, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { MenuItem, MenuSeparator } from "../../ui/Menu";
import { toggleArchived, togglePinned } from "./keeping";
import { showOverlay } from "./overlays";

/** What every menu of a conversation ends with. */
export function KeepingItems({ conversation }: { conversation: Schemas["Conversation"] }) {
  const { t } = useTranslation();
  const { pinned, archived } = conversation;
  return (
    <>
      <MenuItem
        icon={pinned ? PinOff : Pin}
        label={t(pinned ? "keeping.unpin" : "keeping.pin")}
        onSelect={() => togglePinned(conversation)}
      />
      <MenuItem
        icon={Pencil}
        label={t("keeping.rename")}
        onSelect={() => showOverlay({ kind: "rename", conversation })}
      />
      <MenuItem
        icon={archived ? ArchiveRestore : Archive}
        label={t(archived ? "keeping.restore" : "keeping.archive")}
        onSelect={() => toggleArchived(conversation)}
      />
      <MenuSeparator />
      <MenuItem
        icon={Trash2}
        label={t("keeping.delete")}
        onSelect={() => showOverlay({ kind: "delete", conversation })}
      />
    </>
  );
}
