import { PanelRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { queryClient } from "../../api/queries";
import { NO_PANEL, openTab, type PanelTab, showPanel, usePanels } from "../../app/panel";
import { IconButton } from "../../ui/Button";
import { listingQuery } from "./tree/listing";

export const FILES: PanelTab = { kind: "files", id: "" };

export function showFiles(conversation: string): void {
  // The backend lists the folder while the tree's code loads.
  void queryClient.prefetchQuery(listingQuery(conversation, ""));
  openTab(conversation, FILES);
}

export function togglePanel(conversation: string): void {
  const { open, tabs } = usePanels.getState()[conversation] ?? NO_PANEL;
  if (tabs.length === 0) showFiles(conversation);
  else showPanel(conversation, !open);
}

export function PanelToggle({ conversation }: { conversation: string }) {
  const { t } = useTranslation();
  const open = usePanels((panels) => panels[conversation]?.open ?? false);
  return (
    <IconButton
      icon={PanelRight}
      label={t("panel.title")}
      aria-expanded={open}
      onClick={() => togglePanel(conversation)}
    />
  );
}
