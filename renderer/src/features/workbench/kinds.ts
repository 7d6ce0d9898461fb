import { use } from "react";
import { FeaturesContext, type PanelTabKind } from "../../app/feature";
import { closeTab, type PanelTab } from "../../app/panel";

export type Kinds = Map<string, PanelTabKind>;

export function useKinds(): Kinds {
  return new Map(use(FeaturesContext).flatMap((feature) => Object.entries(feature.panelTabs ?? {})));
}

export const keyOf = ({ kind, id }: PanelTab) => `${kind}:${id}`;

/** Closes the tab unless its kind objects, as one with unsaved edits does. */
export async function askToClose(
  kinds: Kinds,
  conversation: string,
  tab: PanelTab,
  by: "user" | "agent" = "user",
): Promise<void> {
  if ((await kinds.get(tab.kind)?.onClose?.(conversation, tab, by)) ?? true) closeTab(conversation, tab);
}
