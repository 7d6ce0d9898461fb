import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Schemas } from "../api/types";

/** `kind` names an entry of the `panelTabs` table. `id` tells apart tabs of a kind: a path, a terminal. */
export interface PanelTab {
  kind: string;
  id: string;
  /** What to call a file that is stored under another name, as an attachment is. */
  name?: string;
  /** What to call a tab whose name depends on the language. */
  words?: Schemas["Words"];
  line?: number;
  column?: number;
}

export interface Panel {
  open: boolean;
  tabs: PanelTab[];
  active: number;
}

export const NO_PANEL: Panel = { open: false, tabs: [], active: 0 };

/** The workspace tabs of each conversation. */
export const usePanels = create<Record<string, Panel>>()(persist(() => ({}), { name: "deskhand.panels" }));

function change(conversation: string, edit: (panel: Panel) => Partial<Panel>): void {
  const panel = usePanels.getState()[conversation] ?? NO_PANEL;
  usePanels.setState({ [conversation]: { ...panel, ...edit(panel) } });
}

const indexOf = ({ tabs }: Panel, { kind, id }: PanelTab) =>
  tabs.findIndex((tab) => tab.kind === kind && tab.id === id);

/** Switches to the tab if it is open already. */
export function openTab(conversation: string, tab: PanelTab): void {
  change(conversation, (panel) => {
    const found = indexOf(panel, tab);
    const active = found < 0 ? panel.tabs.length : found;
    return { open: true, active, tabs: panel.tabs.toSpliced(active, 1, tab) };
  });
}

/** Adds the tab without showing it. The one on show stays exactly as it is, cursor and all. */
export function openTabBehind(conversation: string, tab: PanelTab): void {
  change(conversation, (panel) => {
    const found = indexOf(panel, tab);
    if (found === panel.active) return {};
    return { tabs: found < 0 ? [...panel.tabs, tab] : panel.tabs.with(found, tab) };
  });
}

/** The tab keeps its place, and replaces any that has the id already. */
export function renameTab(conversation: string, tab: PanelTab, id: string): void {
  const renamed = { kind: tab.kind, id };
  closeTab(conversation, renamed);
  change(conversation, (panel) => ({ tabs: panel.tabs.with(indexOf(panel, tab), renamed) }));
}

export function closeTab(conversation: string, tab: PanelTab): void {
  change(conversation, (panel) => {
    const index = indexOf(panel, tab);
    if (index < 0) return {};
    const tabs = panel.tabs.toSpliced(index, 1);
    const active = Math.max(0, Math.min(panel.active - Number(index < panel.active), tabs.length - 1));
    return { tabs, active, open: panel.open && tabs.length > 0 };
  });
}

/** Switches to a tab and leaves it where its reader was, which `openTab` with a line does not. */
export function selectTab(conversation: string, active: number): void {
  change(conversation, () => ({ active }));
}

export function showPanel(conversation: string, open: boolean): void {
  change(conversation, () => ({ open }));
}
