import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Schemas } from "../../api/types";
import { HOME, navigate, useNavigation } from "../../app/navigation";

const CLOSED_KEPT = 20;

interface OpenTabs {
  open: string[];
  /** The most recently closed is last. */
  closed: string[];
  /** Each open conversation's `updated_at`, as of when it was last on screen. */
  seen: Record<string, number>;
}

export const useOpenTabs = create<OpenTabs>()(
  persist((): OpenTabs => ({ open: [], closed: [], seen: {} }), { name: "deskhand.tabs" }),
);

export const onScreen = ({ page, id }: { page: string; id: string }) => (page === "conversation" ? id : "");

export function show(id: string | undefined): void {
  if (id) navigate("conversation", id);
  else navigate(HOME);
}

export function addTab(id: string): void {
  const { open, closed } = useOpenTabs.getState();
  if (!open.includes(id))
    useOpenTabs.setState({ open: [...open, id], closed: closed.filter((c) => c !== id) });
}

/** Runs go on. With `forGood`, they cannot be reopened. */
export function closeTabs(ids: string[], forGood = false): void {
  const { open, closed, seen } = useOpenTabs.getState();
  const stays = (id: string) => !ids.includes(id);
  const gone = forGood ? [] : open.filter((id) => !stays(id));
  useOpenTabs.setState({
    open: open.filter(stays),
    closed: [...closed.filter(stays), ...gone].slice(-CLOSED_KEPT),
    seen: Object.fromEntries(Object.entries(seen).filter(([id]) => stays(id))),
  });
  const current = onScreen(useNavigation.getState());
  if (!stays(current)) show(open.slice(open.indexOf(current)).find(stays) ?? open.findLast(stays));
}

export function reopenTab(): void {
  const last = useOpenTabs.getState().closed.at(-1);
  if (last) show(last);
}

export function stepTab(by: 1 | -1): void {
  const { open } = useOpenTabs.getState();
  const index = open.indexOf(onScreen(useNavigation.getState()));
  if (open.length > 0) show(index < 0 ? open.at(by > 0 ? 0 : -1) : open.at((index + by) % open.length));
}

export function moveTab(id: string, to: number): void {
  const { open } = useOpenTabs.getState();
  useOpenTabs.setState({ open: open.filter((other) => other !== id).toSpliced(Math.max(0, to), 0, id) });
}

export function markSeen({ id, updated_at }: Schemas["Conversation"]): void {
  const { seen } = useOpenTabs.getState();
  if (seen[id] !== updated_at) useOpenTabs.setState({ seen: { ...seen, [id]: updated_at } });
}
