import { memo, useEffect, useState } from "react";

type Highlighter = typeof import("./highlight");

/** Past this many characters, highlighting would hold up typing. */
const HIGHLIGHT_LIMIT = 30_000;

let loaded: Highlighter | undefined;

/** Plain at first, and coloured once the highlighter has loaded. */
export const Code = memo(function Code({ text, language }: { text: string; language?: string }) {
  const [highlighter, setHighlighter] = useState(loaded);
  const wanted = language && text.length <= HIGHLIGHT_LIMIT ? language : undefined;
  useEffect(() => {
    if (!wanted || highlighter) return;
    import("./highlight").then((module) => {
      loaded = module;
      setHighlighter(module);
    }, reportError);
  }, [wanted, highlighter]);
  return <code>{wanted && highlighter ? highlighter.highlight(text, wanted) : text}</code>;
});
