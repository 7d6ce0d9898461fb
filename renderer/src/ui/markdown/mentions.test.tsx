import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { speak } from "../../locales/i18n";
import { Markdown, StreamingMarkdown } from "./Markdown";
import { MentionContext, type MentionProps } from "./Mention";

await speak("en");

function Link({ path, line, column }: MentionProps) {
  return <output>{[path, line, column].filter(Boolean).join(" @")}</output>;
}

function asked(content: ReactNode): string[] {
  const html = renderToStaticMarkup(<MentionContext value={Link}>{content}</MentionContext>);
  return html.match(/(?<=<output>)[^<]*/g) ?? [];
}

test.each([
  ["See src/app.py:12.", ["src/app.py @12"]],
  ["(app.py:12:5), or app.py:3-9", ["app.py @12 @5", "app.py @3"]],
  ["**docs/a.md#L7-L9** and .gitignore", ["docs/a.md @7", ".gitignore"]],
  ["`my notes/plan b.md:4` and `Makefile`", ["my notes/plan b.md @4", "Makefile"]],
  ["[here](src/%E6%8A%A5%E5%91%8A.md#L3) or [there](file:///w/a.py:2)", ["src/报告.md @3", "/w/a.py @2"]],
  ["请看报告.md:3了解，以及data.csv和b.txt。", ["请看报告.md @3", "以及data.csv", "和b.txt"]],
  ["`C:\\work\\a.py:9`", ["C:\\work\\a.py @9"]],
  ["At 12:30:45 on 2026/01/04, 3:1 of v1.2.3 cost 4.50.", []],
  ["https://example.com/a.py:12, www.example.com/a.md and `http://localhost:80/a.js`", []],
  ["[mail](mailto:a@example.com) and [script](javascript:a.b)", []],
  ["```\nsrc/app.py:12\n```", []],
])("%s", (text, places) => {
  expect(asked(<Markdown text={text} />)).toEqual(places);
});

test("no file is looked for while an answer streams", () => {
  expect(asked(<StreamingMarkdown text={"See src/app.py:12.\n\nAnd b.py"} />)).toEqual([]);
});
