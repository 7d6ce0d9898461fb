import { expect, test } from "vitest";
import { readPatch } from "./patch";

test("lines are numbered as in their files, with a gap between hunks", () => {
  const patch =
    "@@ -4,2 +4,3 @@\n same\r\n--- old\n+new\n+newer\n@@ -20 +21 @@\n+last\n\\ No newline at end of file\n";
  expect(readPatch(patch).map(({ kind, number, text }) => [kind, number, text])).toEqual([
    ["same", 4, "same"],
    ["removed", 5, "-- old"],
    ["added", 5, "new"],
    ["added", 6, "newer"],
    ["gap", undefined, ""],
    ["added", 21, "last"],
  ]);
});
