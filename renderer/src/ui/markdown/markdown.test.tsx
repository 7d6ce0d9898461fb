import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { speak } from "../../locales/i18n";
import { BlockSplitter } from "./blocks";
import { Markdown, StreamingMarkdown } from "./Markdown";

await speak("en");

const html = (text: string) => renderToStaticMarkup(<Markdown text={text} />);

test.each([
  "<script>alert(1)</script>",
  '<img src="x" onerror="alert(1)">',
  '<iframe src="https://example.com"></iframe>',
  "[click](javascript:alert(1))",
  "[click](file:///etc/passwd)",
  "[click](//example.com)",
  "[click](/api/conversations)",
  "![picture](/api/conversations)",
  "![picture](data:image/svg+xml,%3Csvg%3E)",
])("%s stays inert", (text) => {
  const tags = html(text).match(/<\w+/g);
  expect(tags?.filter((tag) => tag !== "<div" && tag !== "<p")).toEqual([]);
});

test("a remote image becomes a link, and links open outside the app", () => {
  const drawn = html("![chart](https://example.com/a.png)");
  expect(drawn).not.toContain("<img");
  expect(drawn).toMatch(/<a href="https:\/\/example.com\/a.png"[^>]* target="_blank" rel="noreferrer"/);
});

test("bold works beside Chinese punctuation", () => {
  expect(html("**注意：**先备份")).toContain("<strong>注意：</strong>");
});

const ANSWER = "# Title\n\nOne.\n\n````md\n```\n\nnot prose\n```\n````\n\n- item\n\n  more of it\n\nEnd.";

test("streamed text is cut between blocks only, however it arrives", () => {
  const splitter = new BlockSplitter();
  for (let length = 1; length < ANSWER.length; length++) splitter.split(ANSWER.slice(0, length));
  expect(splitter.split(ANSWER).map(({ text }) => text.trim())).toEqual([
    "# Title",
    "One.",
    "````md\n```\n\nnot prose\n```\n````",
    "- item\n\n  more of it",
    "End.",
  ]);
  expect(splitter.split("Another reply")).toEqual([{ start: 0, text: "Another reply" }]);
});

test("a streamed answer looks as it will when it is finished", () => {
  const tight = (markup: string) => markup.replaceAll(">\n<", "><");
  expect(tight(renderToStaticMarkup(<StreamingMarkdown text={ANSWER} />))).toBe(tight(html(ANSWER)));
});

test("one endless paragraph is not parsed again for every delta", () => {
  const splitter = new BlockSplitter();
  const lengths = new Set<number | undefined>();
  for (let words = 2000; words < 6000; words++)
    lengths.add(splitter.split("word ".repeat(words))[0]?.text.length);
  expect(lengths.size).toBeLessThan(50);
});

const LONG = Array.from({ length: 300 }, (_, part) => `## Part ${part}\n\nSome **bold** words.\n\n`).join("");

test("a long answer is drawn from its end, and none of its text is missing meanwhile", () => {
  const drawn = html(LONG);
  expect(drawn).toContain("<h2>Part 299</h2>");
  expect(drawn).not.toContain("<h2>Part 150</h2>");
  expect(drawn.match(/Part \d+/g)).toEqual(LONG.match(/Part \d+/g));
});

test("a link by reference reaches across a long answer", () => {
  expect(html(`[source][1]\n\n${LONG}[1]: https://example.com`)).toContain('<a href="https://example.com"');
});
