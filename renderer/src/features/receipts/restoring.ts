import type { Schemas } from "../../api/types";

type File = Schemas["ChangedFile"];
export type Direction = Schemas["FilesRestored"]["direction"];

export interface Restoring {
  direction: Direction;
  /** The path of the one file or folder that was picked. */
  only?: string;
}

export interface Choice {
  excluded: ReadonlySet<string>;
  /** The user has confirmed the uncertain changes. */
  uncertain: boolean;
}

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/[\\/]/g)].map(({ index }) => path.slice(0, index));
}

/** The files that there is something to do to, with those that need a second look first. */
export function candidates(files: File[], { direction, only }: Restoring): File[] {
  const settled = direction === "undo" ? "undone" : "applied";
  const doubt = (file: File) => Number(file.state === "conflict" || file.uncertain);
  return files
    .filter(
      ({ path, state, lost }) =>
        !lost &&
        state !== settled &&
        (only === undefined || path === only || foldersAbove(path).includes(only)),
    )
    .sort((a, b) => doubt(b) - doubt(a));
}

export function isChosen(file: File, { excluded, uncertain }: Choice): boolean {
  return !excluded.has(file.path) && (uncertain || !file.uncertain);
}

/** To the backend a folder stands for all that is in it, so one with a file to spare is not named. */
export function pathsToSend(files: File[], choice: Choice): string[] {
  const spared = new Set(files.flatMap((file) => (isChosen(file, choice) ? [] : foldersAbove(file.path))));
  return files.filter((file) => isChosen(file, choice) && !spared.has(file.path)).map(({ path }) => path);
}
