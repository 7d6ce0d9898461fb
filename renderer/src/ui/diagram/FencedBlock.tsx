import { lazy, Suspense } from "react";
import { CodeBlock } from "../CodeBlock";

const Diagram = lazy(() => import("./Diagram"));

/** A finished code block of Markdown: drawn if it is Mermaid, and otherwise shown as code. */
export function FencedBlock({ text, language }: { text: string; language?: string }) {
  const code = <CodeBlock text={text} language={language} />;
  if (language !== "mermaid") return code;
  return (
    <Suspense fallback={code}>
      <Diagram text={text} />
    </Suspense>
  );
}
