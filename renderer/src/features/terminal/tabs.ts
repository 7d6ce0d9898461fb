import { create } from "zustand";
import { api, body } from "../../api/client";
import { Refusal } from "../../api/refusal";
import { NO_PANEL, openTab, type PanelTab, showPanel, usePanels } from "../../app/panel";

export interface Question {
  running: string[];
  answer(close: boolean): void;
}

/** Only a terminal that was asked for takes the keyboard, or a message could be typed into a shell. */
export const useTerminals = create<{ question?: Question; askedFor?: string; closing?: string }>(() => ({}));

const ROUTE = "/api/conversations/{id}/terminals/{terminal}";
const panelOf = (conversation: string) => usePanels.getState()[conversation] ?? NO_PANEL;
const isTerminal = (tab: PanelTab) => tab.kind === "terminal";
let cameFrom: Element | null = null;

export const nameOf = (conversation: string, id: string) => `${conversation}/${id}`;

export function launch(conversation: string): string {
  const taken = panelOf(conversation).tabs.filter(isTerminal);
  let number = 1;
  while (taken.some(({ id }) => id === String(number))) number++;
  useTerminals.setState({ askedFor: nameOf(conversation, String(number)) });
  return String(number);
}

export function toggle(conversation: string): void {
  if (document.activeElement?.closest(".xterm")) {
    showPanel(conversation, false);
    if (cameFrom instanceof HTMLElement) cameFrom.focus();
    return;
  }
  const { tabs, active } = panelOf(conversation);
  const id = [...tabs.slice(active, active + 1), ...tabs].find(isTerminal)?.id ?? launch(conversation);
  cameFrom = document.activeElement;
  useTerminals.setState({ askedFor: nameOf(conversation, id) });
  openTab(conversation, { kind: "terminal", id });
}

async function confirm(running: string[]): Promise<boolean> {
  const agreed = await new Promise<boolean>((answer) =>
    useTerminals.setState({ question: { running, answer } }),
  );
  useTerminals.setState({ question: undefined });
  return agreed;
}

export async function close(conversation: string, tab: PanelTab): Promise<boolean> {
  const params = { path: { id: conversation, terminal: tab.id } };
  try {
    const { running } = await body(api.GET(ROUTE, { params }));
    if (running.length > 0 && !(await confirm(running))) return false;
    useTerminals.setState({ closing: nameOf(conversation, tab.id) });
    await api.DELETE(ROUTE, { params });
    return true;
  } catch (error) {
    // Without the backend the tab stays, since it is the only way back to a shell that may be running.
    return error instanceof Refusal && error.status === 404;
  } finally {
    useTerminals.setState({ closing: undefined });
  }
}
