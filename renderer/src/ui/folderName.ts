/** The last part of a path, whichever system it is from. */
export function folderName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
