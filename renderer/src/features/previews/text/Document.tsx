import { Image } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkCjkFriendly from "remark-cjk-friendly/parseOnly";
import remarkGfm from "remark-gfm";
import { openTab } from "../../../app/panel";
import { FencedBlock } from "../../../ui/diagram/FencedBlock";
import { Scrollable } from "../../../ui/Scrollable";
import { bytesUrl, type Named, type Shown } from "../file";
import { linkedFile } from "./linked";

function Link({ file, href = "", children }: { file: Named; href?: string; children: ReactNode }) {
  if (/^(https?:\/\/|mailto:)/i.test(href))
    return (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  const id = linkedFile(file.path, href);
  if (!id) return children;
  return (
    <button
      type="button"
      title={id}
      className="cursor-pointer text-start text-accent underline underline-offset-2"
      onClick={() => openTab(file.conversation, { kind: "file", id })}
    >
      {children}
    </button>
  );
}

function components(file: Named): Components {
  return {
    a: ({ href, children }) => (
      <Link file={file} href={href}>
        {children}
      </Link>
    ),
    img({ src = "", alt = "" }) {
      const path = linkedFile(file.path, src);
      if (path) return <img src={bytesUrl({ ...file, path })} alt={alt} loading="lazy" className="inline" />;
      return (
        <Link file={file} href={src}>
          <Image className="me-1 inline align-text-bottom" />
          {alt || src}
        </Link>
      );
    },
    pre({ node }) {
      const code = node?.children[0];
      if (code?.type !== "element") return null;
      const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
      const language = /language-([^\s,]+)/.exec(String(code.properties.className))?.[1];
      return <FencedBlock text={text.replace(/\n$/, "")} language={language} />;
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
}

/** A Markdown file. Unlike an answer, it may show the workspace's pictures and link to its neighbours. */
export default function Document({
  file: {
    conversation,
    facts: { path },
  },
  text,
}: {
  file: Shown;
  text: string;
}) {
  const parts = useMemo(() => components({ conversation, path }), [conversation, path]);
  return useMemo(
    () => (
      <div className="markdown">
        <ReactMarkdown
          remarkPlugins={[[remarkGfm, { singleTilde: false }], remarkCjkFriendly]}
          components={parts}
        >
          {text}
        </ReactMarkdown>
      </div>
    ),
    [parts, text],
  );
}
