export interface PatchLine {
  /** The line's position in the patch. */
  index: number;
  kind: "added" | "removed" | "same" | "gap";
  /** Its number in the old file when it was removed, and otherwise in the new one. */
  number?: number;
  text: string;
}

export function readPatch(patch: string): PatchLine[] {
  const lines: PatchLine[] = [];
  let before = 1;
  let after = 1;
  for (const [index, line] of patch.split(/\r?\n/).entries()) {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    const text = line.slice(1);
    if (hunk) {
      before = Number(hunk[1]);
      after = Number(hunk[2]);
      if (lines.length > 0) lines.push({ index, kind: "gap", text: "" });
    } else if (line.startsWith("+")) {
      lines.push({ index, kind: "added", number: after++, text });
    } else if (line.startsWith("-")) {
      lines.push({ index, kind: "removed", number: before++, text });
    } else if (line.startsWith(" ")) {
      before++;
      lines.push({ index, kind: "same", number: after++, text });
    }
  }
  return lines;
}
