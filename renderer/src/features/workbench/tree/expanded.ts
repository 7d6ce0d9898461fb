import { create } from "zustand";
import { persist } from "zustand/middleware";

const MOST_EXPANDED = 500;

/** The open folders of each conversation's tree. */
export const useExpanded = create<Record<string, string[]>>()(
  persist(() => ({}), { name: "deskhand.trees" }),
);

export const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const joined = (folder: string, name: string) => (folder ? `${folder}/${name}` : name);

/** A path and the folders that lead to it. */
export function lineage(path: string): string[] {
  return path ? [...lineage(parentOf(path)), path] : [];
}

function change(conversation: string, edit: (open: string[]) => string[]): void {
  const open = edit(useExpanded.getState()[conversation] ?? []);
  useExpanded.setState({ [conversation]: [...new Set(open)].slice(-MOST_EXPANDED) });
}

export function expand(conversation: string, folder: string): void {
  change(conversation, (open) => [...open, ...lineage(folder)]);
}

export function collapse(conversation: string, folder: string): void {
  change(conversation, (open) => open.filter((path) => path !== folder));
}

export function collapseAll(conversation: string): void {
  change(conversation, () => []);
}

/** Where a path is once `from` has been renamed. */
export function moved(path: string, from: string, to: string): string {
  return path === from || path.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
}

export function keepExpanded(conversation: string, from: string, to: string): void {
  change(conversation, (open) => open.map((path) => moved(path, from, to)));
}
