import { expect, test } from "vitest";
import type { Schemas } from "../../api/types";
import { candidates, isChosen } from "./restoring";

function file(
  path: string,
  state: Schemas["ChangedFile"]["state"],
  uncertain = false,
): Schemas["ChangedFile"] {
  return { path, shown: path, kind: "modified", folder: false, state, uncertain };
}

const FILES = [file("a", "applied"), file("b", "undone"), file("c", "conflict"), file("d", "applied", true)];
const paths = (files: { path: string }[]) => files.map(({ path }) => path).join("");

test("a preview leaves out what is done already, and leads with what is in doubt", () => {
  expect(paths(candidates(FILES, { direction: "undo" }))).toBe("cda");
  expect(paths(candidates(FILES, { direction: "redo" }))).toBe("cb");
  expect(paths(candidates(FILES, { direction: "undo", only: "a" }))).toBe("a");
});

test("an uncertain change is chosen only once it is confirmed", () => {
  const chosen = (uncertain: boolean, ...excluded: string[]) =>
    paths(FILES.filter((each) => isChosen(each, { uncertain, excluded: new Set(excluded) })));
  expect(chosen(false)).toBe("abc");
  expect(chosen(true, "a")).toBe("bcd");
  expect(chosen(true, "d")).toBe("abc");
});
