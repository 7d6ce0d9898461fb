import type { Schemas } from "../../api/types";

/** The API client widens pairs to arrays. */
export type Hit = Omit<Schemas["SearchHit"], "marks"> & { marks: number[][] };

/** Plain and marked text by turns. The backend counts code points, where JavaScript would count UTF-16. */
function pieces({ snippet, marks }: Hit): { at: number; text: string; marked: boolean }[] {
  const points = Array.from(snippet);
  const edges = [0, ...marks.flat()];
  return edges
    .map((at, index) => ({ at, text: points.slice(at, edges[index + 1]).join(""), marked: index % 2 === 1 }))
    .filter(({ text }) => text);
}

export function markedWords(hit: Hit): string[] {
  return [...new Set(pieces(hit).flatMap(({ text, marked }) => (marked ? [text] : [])))];
}

export function Marked({ hit }: { hit: Hit }) {
  return pieces(hit).map(({ at, text, marked }) =>
    marked ? (
      <mark key={at} className="bg-transparent font-semibold text-accent">
        {text}
      </mark>
    ) : (
      text
    ),
  );
}
