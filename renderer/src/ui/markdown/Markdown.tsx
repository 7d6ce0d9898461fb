import { Image } from "lucide-react";
import { createContext, memo, use, useMemo, useState } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkCjkFriendly from "remark-cjk-friendly/parseOnly";
import remarkGfm from "remark-gfm";
import { CodeBlock } from "../CodeBlock";
import { FencedBlock } from "../diagram/FencedBlock";
import { Scrollable } from "../Scrollable";
import { type Block, BlockSplitter, gather } from "./blocks";
import { Mention } from "./Mention";
import { placeOf, rehypeMentions } from "./mentions";
import { Piece } from "./Piece";

export const PLUGINS: Parameters<typeof ReactMarkdown>[0]["remarkPlugins"] = [
  // A lone tilde is far more often "about" or a home folder than a strike-through.
  [remarkGfm, { singleTilde: false }],
  remarkCjkFriendly,
];

const MENTIONS = [rehypeMentions];

/** Relative addresses are dropped too: they would point into Deskhand's own API. */
function outsideOnly(url: string): string | undefined {
  return /^(https?:\/\/|mailto:)/i.test(url) ? url : undefined;
}

function fenced(Block: typeof CodeBlock): Components["pre"] {
  return ({ node }) => {
    const code = node?.children[0];
    if (code?.type !== "element") return null;
    const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
    const language = /language-([^\s,]+)/.exec(String(code.properties.className))?.[1];
    return <Block text={text.replace(/\n$/, "")} language={language} />;
  };
}

const STREAMING: Components = {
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
  pre: fenced(CodeBlock),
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

/** A diagram is drawn only once all of it is there. */
export const COMPONENTS: Components = { ...STREAMING, pre: fenced(FencedBlock) };

const Blocks = memo(function Blocks({ text, finished }: { text: string; finished?: boolean }) {
  return (
    <ReactMarkdown
      remarkPlugins={PLUGINS}
      rehypePlugins={finished ? MENTIONS : undefined}
      components={finished ? COMPONENTS : STREAMING}
      urlTransform={outsideOnly}
    >
      {text}
    </ReactMarkdown>
  );
});

/** True where all of a long text must be in place at once, to be measured or searched. */
export const AtOnce = createContext(false);

const SHORT_TEXT = 4000;
/** Footnotes and links by reference reach across pieces, and so may a comment or preformatted HTML. */
const FAR_REACHING = /^[ >]*\[[^\]\n]{1,200}\]:|^ {0,3}<(?:!--|pre|script|style)/m;

/** Untrusted Markdown: HTML is shown as text, and nothing is fetched. A long text is drawn from its end. */
export function Markdown({ text }: { text: string }) {
  const atOnce = use(AtOnce);
  const [first, ...rest] = useMemo(
    () =>
      text.length <= SHORT_TEXT || FAR_REACHING.test(text)
        ? [{ start: 0, text }]
        : gather(new BlockSplitter().split(text, true)),
    [text],
  );
  return (
    <div className="markdown">
      <Blocks text={first?.text ?? ""} finished />
      {rest.map(({ start, text }, index) => (
        <Piece key={start} text={text} later={!atOnce && index < rest.length - 2} exact={atOnce}>
          <Blocks text={text} finished />
        </Piece>
      ))}
    </div>
  );
}

const each = (blocks: Block[] = []) => blocks.map(({ start, text }) => <Blocks key={start} text={text} />);

const StreamedPiece = memo(
  function StreamedPiece({ text, blocks, last }: { text: string; blocks: Block[]; last: boolean }) {
    return (
      <Piece text={text} exact={last}>
        {each(blocks)}
      </Piece>
    );
  },
  (before, now) => before.last === now.last && before.text === now.text,
);

/** Markdown that is still growing. Only its last block is parsed again, and no file is looked for. */
export function StreamingMarkdown({ text }: { text: string }) {
  const [splitter] = useState(() => new BlockSplitter());
  const [first, ...rest] = gather(splitter.split(text));
  return (
    <div className="markdown">
      {each(first?.blocks)}
      {rest.map(({ start, text, blocks }, index) => (
        <StreamedPiece key={start} text={text} blocks={blocks} last={index === rest.length - 1} />
      ))}
    </div>
  );
}
