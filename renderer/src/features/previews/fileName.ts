export function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1) || path;
}

export function folderOf(path: string): string {
  return path.slice(0, -fileName(path).length - 1);
}
