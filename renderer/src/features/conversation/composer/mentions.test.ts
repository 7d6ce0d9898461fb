import { expect, test } from "vitest";
import { mentionAt, mentionOf } from "./mentions";

test.each([
  ["@", { start: 0, query: "" }],
  ["看看@报告", { start: 2, query: "报告" }],
  ['read @"my no', { start: 5, query: "my no" }],
  ['read @"my notes.md" ', undefined],
  ["@a.md and", undefined],
  ["write to ann@example", undefined],
])("%j ends in the mention %j", (text, mention) => {
  expect(mentionAt(`${text} more`, text.length)).toEqual(mention);
});

test("a name with a space is quoted", () => {
  expect(["a/b.md", "年度 报告.md"].map(mentionOf)).toEqual(["@a/b.md", '@"年度 报告.md"']);
});
