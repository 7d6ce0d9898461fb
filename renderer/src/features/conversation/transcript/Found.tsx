import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { AtOnce } from "../../../ui/markdown/Markdown";
import "./found.css";
import type { Sought } from "./sought";

const HIGHLIGHT = "found";
const ROOM_ABOVE = 96;

function rangesOf(row: HTMLElement, words: string[]): Range[] {
  const ranges: Range[] = [];
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const text = node.textContent ?? "";
    for (const word of words.filter(Boolean)) {
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + word.length);
        ranges.push(range);
      }
    }
  }
  return ranges;
}

interface Props {
  found: Sought | undefined;
  /** Asks to be scrolled to, this far into the row. */
  onShow: (offset: number) => void;
  children: ReactNode;
}

/** Marks the row that a search led to, and its words. */
export function Found({ found, onShow, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const show = useEffectEvent(onShow);
  useEffect(() => {
    const row = box.current;
    if (!found || !row) return;
    const mark = () => {
      const ranges = rangesOf(row, found.words);
      CSS.highlights?.set(HIGHLIGHT, new Highlight(...ranges));
      return ranges[0];
    };
    const depth = (mark() ?? row).getBoundingClientRect().top - row.getBoundingClientRect().top;
    show((depth > innerHeight / 2 ? depth : 0) - ROOM_ABOVE);
    // Code is coloured later, which replaces its text.
    const redrawn = new MutationObserver(mark);
    redrawn.observe(row, { childList: true, subtree: true });
    return () => {
      redrawn.disconnect();
      CSS.highlights?.delete(HIGHLIGHT);
    };
  }, [found]);
  return (
    <div ref={box} aria-current={found && "location"} className={found && "found"}>
      <AtOnce value={found !== undefined}>{children}</AtOnce>
    </div>
  );
}
