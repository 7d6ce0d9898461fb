import { useEffect, useEffectEvent } from "react";
import { socket } from "../../api/connection";
import type { Schemas } from "../../api/types";
import { NO_PANEL, openTab, openTabBehind, usePanels } from "../../app/panel";
import { askToClose, keyOf, useKinds } from "./kinds";

/** The tab of this conversation in which the keyboard is in a field, an editor or a terminal. */
function typedIn(conversation: string) {
  const field = document.activeElement?.closest("input, textarea, [contenteditable=true]");
  if (field?.closest<HTMLElement>("[data-panel]")?.dataset.panel !== conversation) return;
  const { tabs, active } = usePanels.getState()[conversation] ?? NO_PANEL;
  return tabs[active];
}

/** Obeys the agent's changes of tabs as they happen, in whichever conversation. */
export function AgentTabs() {
  const kinds = useKinds();
  const onData = useEffectEvent(({ conversation, kind, path, line, close }: Schemas["TabChanged"]) => {
    const tab = { kind, id: path, line: line ?? undefined };
    const inUse = typedIn(conversation);
    if (!close) (inUse ? openTabBehind : openTab)(conversation, tab);
    else if (!inUse || keyOf(inUse) !== keyOf(tab)) void askToClose(kinds, conversation, tab, "agent");
  });
  useEffect(() => socket.live("tabs", {}, { onData }).close, []);
  return null;
}
