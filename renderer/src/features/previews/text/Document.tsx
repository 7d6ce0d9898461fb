import { Image } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import { openTab } from "../../../app/panel";
import { COMPONENTS, PLUGINS } from "../../../ui/markdown/Markdown";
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
    ...COMPONENTS,
    a: ({ href, children }) => (
      <Link file={file} href={href}>
        {children}
      </Link>
    ),
    img({ src = "", alt = "" }) {
      const path = linkedFile(file.path, src);
      if (path)
        return <img src={bytesUrl({ ...file, path })} alt={alt} loading="lazy" className="paper inline" />;
      return (
        <Link file={file} href={src}>
          <Image className="me-1 inline align-text-bottom" />
          {alt || src}
        </Link>
      );
    },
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
        <ReactMarkdown remarkPlugins={PLUGINS} components={parts}>
          {text}
        </ReactMarkdown>
      </div>
    ),
    [parts, text],
  );
}
