import { diffWordsWithSpace } from "diff";

export interface PatchLine {
  /** The line's position in the patch. */
  index: number;
  kind: "added" | "removed" | "same" | "gap";
  /** Its numbers in the old file and in the new. */
  before?: number;
  after?: number;
  text: string;
  /** The line that it replaced, or that replaced it. */
  partner?: PatchLine;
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
      lines.push({ index, kind: "added", after: after++, text });
    } else if (line.startsWith("-")) {
      lines.push({ index, kind: "removed", before: before++, text });
    } else if (line.startsWith(" ")) {
      lines.push({ index, kind: "same", before: before++, after: after++, text });
    }
  }
  pair(lines);
  return lines;
}

function pair(lines: PatchLine[]): void {
  let removed: PatchLine[] = [];
  let taken = 0;
  for (const line of lines) {
    if (line.kind === "added") {
      line.partner = removed[taken++];
      if (line.partner) line.partner.partner = line;
      continue;
    }
    if (line.kind !== "removed" || taken > 0) [removed, taken] = [[], 0];
    if (line.kind === "removed") removed.push(line);
  }
}

/** Rows of an old line beside a new one. */
export function sideBySide(lines: PatchLine[]): (PatchLine | undefined)[][] {
  return lines.flatMap((line) => {
    if (line.kind === "added") return line.partner ? [] : [[undefined, line]];
    return [[line, line.kind === "removed" ? line.partner : line]];
  });
}

/** Past this many changed words, a line is simply a new one. */
const MOST_EDITS = 40;

/** The line in stretches, with those marked that its partner lacks. One stretch if little is shared. */
export function changedWords({ kind, text, partner }: PatchLine): { text: string; changed: boolean }[] {
  const [old, fresh] = kind === "added" ? [partner?.text, text] : [text, partner?.text];
  const parts = old && fresh ? diffWordsWithSpace(old, fresh, { maxEditLength: MOST_EDITS }) : undefined;
  if (!parts?.some((part) => !part.added && !part.removed && part.value.trim()))
    return [{ text, changed: false }];
  return parts
    .filter((part) => !(kind === "added" ? part.removed : part.added))
    .map((part) => ({ text: part.value, changed: part.added || part.removed }));
}
