import { expect, test } from "vitest";
import { changedWords, readPatch, sideBySide } from "./patch";

test("lines are numbered as in their files, with a gap between hunks", () => {
  const patch =
    "@@ -4,2 +4,3 @@\n same\r\n--- old\n+new\n+newer\n@@ -20 +21 @@\n+last\n\\ No newline at end of file\n";
  expect(readPatch(patch).map(({ kind, before, after, text }) => [kind, after ?? before, text])).toEqual([
    ["same", 4, "same"],
    ["removed", 5, "-- old"],
    ["added", 5, "new"],
    ["added", 6, "newer"],
    ["gap", undefined, ""],
    ["added", 21, "last"],
  ]);
});

test("side by side, a line stands beside the one that replaced it", () => {
  const rows = sideBySide(readPatch("@@ -1,4 +1,4 @@\n-a\n-b\n+A\n same\n+c\n-d\n+D\n+E"));
  expect(rows.map((row) => row.map((line) => line?.text ?? "").join("|"))).toEqual([
    "a|A",
    "b|",
    "same|same",
    "|c",
    "d|D",
    "|E",
  ]);
});

test("only the words that changed are marked, in Chinese too", () => {
  const lines = readPatch(
    "@@ -1,3 +1,3 @@\n-pay 10 by May\n-今天下雨\n-one\n+pay 12 by June\n+明天下雨\n+other",
  );
  const marked = lines.map((line) =>
    changedWords(line).flatMap(({ text, changed }) => (changed ? text : [])),
  );
  expect(marked).toEqual([["10", "May"], ["今"], [], ["12", "June"], ["明"], []]);
});
