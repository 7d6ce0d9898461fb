import type { Schemas } from "../../api/types";

type File = Schemas["ChangedFile"];
export type Direction = Schemas["FilesRestored"]["direction"];

export interface Restoring {
  direction: Direction;
  /** The path of the one file that was picked. */
  only?: string;
}

export interface Choice {
  excluded: ReadonlySet<string>;
  /** The user has confirmed the uncertain changes. */
  uncertain: boolean;
}

/** The files that there is something to do to, with those that need a second look first. */
export function candidates(files: File[], { direction, only }: Restoring): File[] {
  const settled = direction === "undo" ? "undone" : "applied";
  const doubt = (file: File) => Number(file.state === "conflict" || file.uncertain);
  return files
    .filter(({ path, state }) => state !== settled && (only === undefined || path === only))
    .sort((a, b) => doubt(b) - doubt(a));
}

export function isChosen(file: File, { excluded, uncertain }: Choice): boolean {
  return !excluded.has(file.path) && (uncertain || !file.uncertain);
}
