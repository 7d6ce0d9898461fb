import { useTranslation } from "react-i18next";
import type { PanelTab } from "../../../app/panel";
import { useEdit } from "./edits";

export default function UnsavedMark({ conversation, tab }: { conversation: string; tab: PanelTab }) {
  const { t } = useTranslation();
  if (!useEdit({ conversation, path: tab.id }, Boolean)) return null;
  const label = t("preview.unsaved");
  return (
    <span role="img" aria-label={label} title={label} className="size-2 shrink-0 rounded-full bg-accent" />
  );
}
