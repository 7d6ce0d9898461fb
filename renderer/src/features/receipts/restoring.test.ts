import { expect, test } from "vitest";
import type { Schemas } from "../../api/types";
import { candidates, isChosen, pathsToSend } from "./restoring";

function file(
  path: string,
  state: Schemas["ChangedFile"]["state"],
  uncertain = false,
): Schemas["ChangedFile"] {
  return { path, shown: path, kind: "modified", folder: false, state, lost: false, uncertain };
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

test("a folder previews what is in it, and never takes along a file that was unticked", () => {
  const files = ["/w/out", "/w/out/a", "/w/out/b", "/w/outer"].map((path) => file(path, "applied"));
  expect(candidates(files, { direction: "undo", only: "/w/out" })).toEqual(files.slice(0, 3));
  expect(pathsToSend(files, { uncertain: false, excluded: new Set(["/w/out/b"]) })).toEqual([
    "/w/out/a",
    "/w/outer",
  ]);
});
