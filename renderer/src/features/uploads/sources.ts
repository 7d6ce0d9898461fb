export interface FolderFile {
  path: string;
  file: File;
}

/** A file, or a folder whose files are listed on demand, up to one more than `most`. */
export type Source =
  | { name: string; file: File; list?: undefined }
  | { name: string; file?: File; list: (most: number) => Promise<FolderFile[]> };

async function walk(root: FileSystemDirectoryEntry, most: number): Promise<FolderFile[]> {
  const found: FileSystemFileEntry[] = [];
  const readers = [root.createReader()];
  for (let reader = readers.pop(); reader && found.length <= most; reader = readers.pop()) {
    // A reader hands over a hundred entries at a time, and then none.
    const entries = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (entries.length > 0) readers.push(reader);
    for (const entry of entries) {
      if (entry.isFile) found.push(entry as FileSystemFileEntry);
      else readers.push((entry as FileSystemDirectoryEntry).createReader());
    }
  }
  return Promise.all(
    found.map(async (entry) => ({
      path: entry.fullPath.slice(root.fullPath.length + 1),
      file: await new Promise<File>(entry.file.bind(entry)),
    })),
  );
}

/** What was dropped or pasted. The browser empties `transfer` once its event is over. */
export function transferred(transfer: DataTransfer): Source[] {
  return [...transfer.items].flatMap((item): Source[] => {
    const file = item.getAsFile();
    const entry = item.webkitGetAsEntry();
    if (!file) return [];
    if (!entry?.isDirectory) return [{ name: file.name, file }];
    return [{ name: entry.name, file, list: (most) => walk(entry as FileSystemDirectoryEntry, most) }];
  });
}

/** What a file input gave: files, or all the files of one folder. */
export function picked(files: File[]): Source[] {
  const name = files[0]?.webkitRelativePath.split("/")[0];
  if (!name) return files.map((file) => ({ name: file.name, file }));
  const named = (file: File) => ({ path: file.webkitRelativePath.slice(name.length + 1), file });
  return [{ name, list: async (most) => files.slice(0, most + 1).map(named) }];
}
