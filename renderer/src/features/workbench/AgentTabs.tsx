import { useEffect, useEffectEvent } from "react";
import { socket } from "../../api/connection";
import type { Schemas } from "../../api/types";
import { openTab } from "../../app/panel";
import { askToClose, useKinds } from "./kinds";

/** Obeys the agent's changes of tabs as they happen, in whichever conversation. */
export function AgentTabs() {
  const kinds = useKinds();
  const onData = useEffectEvent(({ conversation, kind, path, line, close }: Schemas["TabChanged"]) => {
    const tab = { kind, id: path, line: line ?? undefined };
    if (close) void askToClose(kinds, conversation, tab);
    else openTab(conversation, tab);
  });
  useEffect(() => socket.live("tabs", {}, { onData }).close, []);
  return null;
}
