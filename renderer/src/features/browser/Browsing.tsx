import { useEffect } from "react";
import type { DockProps } from "../../app/feature";
import { openTab, openTabBehind } from "../../app/panel";
import { BROWSER } from "./tab";

/** The run of each conversation for which the tab was opened, so that one which the user closes stays so. */
const shownFor = new Map<string, number>();

/** Opens the Browser tab when a run starts to browse. */
export function Browsing({ conversation, latest, status }: DockProps) {
  const browses = latest.assistant_message?.calls.some(({ name, arguments: given }) =>
    name === "use_tool" ? /"name":\s*"browser_/.test(given) : name.startsWith("browser_"),
  );
  const run = latest.user_message?.number ?? 0;
  useEffect(() => {
    if (!browses || status !== "running" || shownFor.get(conversation) === run) return;
    shownFor.set(conversation, run);
    // On a narrow screen the panel covers the conversation.
    const inTheWay =
      document.activeElement?.closest("[role=tabpanel]") || matchMedia("(width < 48rem)").matches;
    (inTheWay ? openTabBehind : openTab)(conversation, BROWSER);
  }, [browses, conversation, run, status]);
  return null;
}
