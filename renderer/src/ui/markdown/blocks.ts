export interface Block {
  start: number;
  text: string;
}

const FENCE = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
const SHORT_BLOCK = 2000;
const GROWTH = 1.03;

/** A long block advances in steps of 3%, which keeps the total cost of parsing it linear. */
function paced(text: string): string {
  if (text.length <= SHORT_BLOCK) return text;
  const steps = Math.floor(Math.log(text.length / SHORT_BLOCK) / Math.log(GROWTH));
  return text.slice(0, SHORT_BLOCK * GROWTH ** steps);
}

/** Cuts growing Markdown at blank lines that are outside code fences and not inside a list item. */
export class BlockSplitter {
  private settled: Block[] = [];
  private settledText = "";

  split(text: string, finished = false): Block[] {
    if (!text.startsWith(this.settledText)) {
      this.settled = [];
      this.settledText = "";
    }
    let start = this.settledText.length;
    let position = start;
    let fence = "";
    let afterBlank = false;
    for (const line of text.slice(start).split("\n")) {
      if (afterBlank && !fence && /^\S/.test(line)) {
        this.settled.push({ start, text: text.slice(start, position) });
        start = position;
      }
      const [, marks, rest] = FENCE.exec(line.trimEnd()) ?? [];
      if (marks && !fence) fence = marks;
      else if (marks?.startsWith(fence) && !rest) fence = "";
      afterBlank = line.trim() === "";
      position += line.length + 1;
    }
    this.settledText = text.slice(0, start);
    return [...this.settled, { start, text: finished ? text.slice(start) : paced(text.slice(start)) }];
  }
}

const PIECE = 1000;
/** A list whose items are all numbered 1 would start again. */
const FIRST_ITEM = /^1[.)]\s/;

/** Gathers blocks into pieces. A growing text is cut at the same places as it will be when finished. */
export function gather(blocks: Block[]): (Block & { blocks: Block[] })[] {
  const pieces: (Block & { blocks: Block[] })[] = [];
  for (const block of blocks) {
    const last = pieces.at(-1);
    if (last && (last.text.length < PIECE || FIRST_ITEM.test(block.text))) {
      last.text += block.text;
      last.blocks.push(block);
    } else pieces.push({ ...block, blocks: [block] });
  }
  return pieces;
}
