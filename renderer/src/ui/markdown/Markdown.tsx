import { Image } from "lucide-react";
import { memo, useState } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkCjkFriendly from "remark-cjk-friendly/parseOnly";
import remarkGfm from "remark-gfm";
import { CodeBlock } from "../CodeBlock";
import { Scrollable } from "../Scrollable";
import { BlockSplitter } from "./blocks";
import { Mention } from "./Mention";
import { placeOf, rehypeMentions } from "./mentions";

const PLUGINS: Parameters<typeof ReactMarkdown>[0]["remarkPlugins"] = [
  // A lone tilde is far more often "about" or a home folder than a strike-through.
  [remarkGfm, { singleTilde: false }],
  remarkCjkFriendly,
];

const MENTIONS = [rehypeMentions];

/** Relative addresses are dropped too: they would point into Deskhand's own API. */
function outsideOnly(url: string): string | undefined {
  return /^(https?:\/\/|mailto:)/i.test(url) ? url : undefined;
}

const COMPONENTS: Components = {
  a: ({ href, children }) =>
    href ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  // Fetching an image would tell its host whatever the model put in the address.
  img: ({ src, alt }) =>
    src ? (
      <a href={src} title={src} target="_blank" rel="noreferrer">
        <Image className="me-1 inline align-text-bottom" />
        {alt || src}
      </a>
    ) : (
      alt
    ),
  pre: ({ node }) => {
    const code = node?.children[0];
    if (code?.type !== "element") return null;
    const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
    const language = /language-([^\s,]+)/.exec(String(code.properties.className))?.[1];
    return <CodeBlock text={text.replace(/\n$/, "")} language={language} />;
  },
  data: ({ value, children }) => {
    const place = placeOf(String(value));
    return place ? <Mention {...place}>{children}</Mention> : children;
  },
  table: ({ children }) => (
    <Scrollable className="rounded-lg border">
      <table>{children}</table>
    </Scrollable>
  ),
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} disabled aria-label={checked ? "[x]" : "[ ]"} />
  ),
};

const Blocks = memo(function Blocks({ text, finished }: { text: string; finished?: boolean }) {
  return (
    <ReactMarkdown
      remarkPlugins={PLUGINS}
      rehypePlugins={finished ? MENTIONS : undefined}
      components={COMPONENTS}
      urlTransform={outsideOnly}
    >
      {text}
    </ReactMarkdown>
  );
});

/** Untrusted Markdown: HTML is shown as text, and nothing is fetched. */
export function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown">
      <Blocks text={text} finished />
    </div>
  );
}

/** Markdown that is still growing. Only its last block is parsed again, and no file is looked for. */
export function StreamingMarkdown({ text }: { text: string }) {
  const [splitter] = useState(() => new BlockSplitter());
  return (
    <div className="markdown">
      {splitter.split(text).map((block) => (
        <Blocks key={block.start} text={block.text} />
      ))}
    </div>
  );
}
