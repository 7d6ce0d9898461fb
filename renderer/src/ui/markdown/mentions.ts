import type { Element, ElementContent, Root, RootContent } from "hast";

export interface Place {
  path: string;
  line?: number;
  column?: number;
}

const LONGEST = 1000;
const LINE = String.raw`(?::(\d{1,9})(?::(\d{1,9})|[-–]\d+)?|#L(\d{1,9})(?:C(\d{1,9}))?(?:-L?\d+)?)`;
const WHOLE = new RegExp(`^(.+?)${LINE}?$`, "s");
const WORD = new RegExp(String.raw`(?:\b[A-Za-z]:(?=[\\/]))?[\p{L}\p{M}\p{N}_.~@+/\\-]+${LINE}?`, "gu");
const ADDRESS = /^(?:[a-z][a-z\d+.-]+:(?!\d)|[\\/]{2})/i;
/** Chinese goes on after a name without a space. */
const NAME_THEN_CHINESE = /^.*?\.[a-z][a-z\d]*(?=\p{Script=Han}[^/\\]*$)/iu;
const FILE_LIKE = /\.\p{L}[\p{L}\d]*$|\.\d+[a-z]+$|\p{L}.*[\\/][^\\/]+$|^[A-Z][a-z]+file$|^[A-Z]{6,}$/u;

/** A path and its line, if the whole text could be that. Whether there is such a file is the backend's to say. */
export function placeOf(text: string): Place | undefined {
  if (text.length > LONGEST || ADDRESS.test(text)) return;
  const [, path = "", line, column, markedLine, markedColumn] = WHOLE.exec(text) ?? [];
  const numbered = (digits?: string) => Number(digits) || undefined;
  if (!FILE_LIKE.test(path) && !((line ?? markedLine) && /\p{L}/u.test(path))) return;
  return { path, line: numbered(line ?? markedLine), column: numbered(column ?? markedColumn) };
}

/** Cuts prose into plain texts and, at odd places, the texts that could name a file. */
export function splitProse(prose: string): string[] {
  const pieces: string[] = [];
  let end = 0;
  const words = new RegExp(WORD);
  for (let word = words.exec(prose); word; word = words.exec(prose)) {
    if (word[0].length > LONGEST) continue;
    const whole = word[0].replace(/\.+$/, "");
    const text = NAME_THEN_CHINESE.exec(whole)?.[0] ?? whole;
    if (!placeOf(text)) continue;
    pieces.push(prose.slice(end, word.index), text);
    end = words.lastIndex = word.index + text.length;
  }
  return [...pieces, prose.slice(end)];
}

function mention(text: string, children: ElementContent[]): Element {
  return { type: "element", tagName: "data", properties: { value: text }, children };
}

function addressed(href: string): string {
  try {
    return decodeURIComponent(href).replace(/^(file:\/\/|sandbox:)(\/(?=[A-Z]:))?/i, "");
  } catch {
    return href;
  }
}

function marked(node: ElementContent): ElementContent[] {
  if (node.type === "text") {
    return splitProse(node.value).map((value, index) =>
      index % 2 ? mention(value, [{ type: "text", value }]) : { type: "text", value },
    );
  }
  if (node.type !== "element" || node.tagName === "pre") return [node];
  if (node.tagName === "a") {
    const target = addressed(String(node.properties.href ?? ""));
    return [placeOf(target) ? mention(target, node.children) : node];
  }
  if (node.tagName === "code") {
    const [code] = node.children;
    return [code?.type === "text" && placeOf(code.value) ? mention(code.value, [node]) : node];
  }
  return [{ ...node, children: node.children.flatMap(marked) }];
}

/** A rehype plugin that wraps what could name a file in a `data` element, which Markdown itself never makes. */
export function rehypeMentions() {
  return (root: Root) => {
    root.children = root.children.flatMap<RootContent>((node) =>
      node.type === "element" ? marked(node) : [node],
    );
  };
}
