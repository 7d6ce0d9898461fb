import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Schemas } from "../../api/types";

const FEW = 5;

/** How many of each project's conversations are listed. One with no entry lists a few. */
type Folds = Record<string, "none" | "all" | undefined>;

export const useFolds = create<Folds>()(persist(() => ({}), { name: "deskhand.folds" }));

export type Row = { key: string } & (
  | { kind: "pinned" | "projects" | "empty" }
  | { kind: "others"; archived: boolean }
  | { kind: "conversation"; conversation: Schemas["Conversation"]; inset: boolean }
  | { kind: "project"; project: Schemas["Project"]; open: boolean; busy?: Schemas["Conversation"] }
  | { kind: "more"; project: string; count: number; all: boolean }
);

const entry = (conversation: Schemas["Conversation"], inset = false): Row => ({
  kind: "conversation",
  key: conversation.id,
  conversation,
  inset,
});

function projectRows(project: Schemas["Project"], own: Schemas["Conversation"][], folds: Folds): Row[] {
  const key = `project ${project.id}`;
  if (folds[project.id] === "none") {
    const busy =
      own.find(({ status }) => status === "waiting") ?? own.find(({ status }) => status === "running");
    return [{ kind: "project", key, project, open: false, busy }];
  }
  const all = folds[project.id] === "all";
  const more: Row = { kind: "more", key: `more ${key}`, project: project.id, count: own.length, all };
  return [
    { kind: "project", key, project, open: true },
    ...(all ? own : own.slice(0, FEW)).map((conversation) => entry(conversation, true)),
    ...(own.length > FEW ? [more] : []),
  ];
}

/** The sidebar's list: what is pinned, each project with its conversations, then the rest. */
export function rowsOf(
  conversations: Schemas["Conversation"][],
  projects: Schemas["Project"][],
  folds: Folds,
): Row[] {
  const pinned: Row[] = [];
  const others: Row[] = [];
  const members = new Map<string | null, Schemas["Conversation"][]>(projects.map(({ id }) => [id, []]));
  for (const conversation of conversations) {
    if (conversation.archived) continue;
    if (conversation.pinned) pinned.push(entry(conversation));
    else if (members.has(conversation.project)) members.get(conversation.project)?.push(conversation);
    else others.push(entry(conversation));
  }
  return [
    ...(pinned.length > 0 ? [{ kind: "pinned", key: "pinned" } as const, ...pinned] : []),
    { kind: "projects", key: "projects" },
    ...projects.flatMap((project) => projectRows(project, members.get(project.id) ?? [], folds)),
    { kind: "others", key: "others", archived: conversations.some(({ archived }) => archived) },
    ...(others.length > 0 ? others : [{ kind: "empty", key: "empty" } as const]),
  ];
}
