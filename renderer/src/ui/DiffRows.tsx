import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer } from "virtua";
import type { Schemas } from "../api/types";
import { Code } from "./Code";
import { changedWords, type PatchLine, readPatch, sideBySide } from "./patch";
import { Scrollable } from "./Scrollable";

const ROWS_DRAWN_AT_ONCE = 200;

const LINES = {
  added: { sign: "+", look: "bg-good-wash" },
  removed: { sign: "−", look: "bg-bad-wash" },
  same: { sign: "", look: "" },
  gap: { sign: "⋯", look: "bg-wash" },
};

function Words({ line, language }: { line: PatchLine; language?: string }) {
  const parts = useMemo(() => changedWords(line), [line]);
  if (parts.length === 1) return <Code text={line.text} language={language} />;
  const look = `rounded-xs text-ink ${line.kind === "added" ? "bg-good/25" : "bg-bad/25"}`;
  return (
    <code>
      {parts.map(({ text, changed }, place) =>
        changed ? (
          // biome-ignore lint/suspicious/noArrayIndexKey: the stretches of a line never move
          <mark key={place} className={look}>
            {text}
          </mark>
        ) : (
          text
        ),
      )}
    </code>
  );
}

function Line({ line, number, language }: { line?: PatchLine; number?: number; language?: string }) {
  if (!line) return <div className="bg-sunken" />;
  return (
    <div className={`flex min-w-0 ${LINES[line.kind].look}`}>
      <span className="min-w-10 shrink-0 select-none text-end text-faint">{number}</span>
      <span className="w-6 shrink-0 select-none text-center text-soft">{LINES[line.kind].sign}</span>
      <span className="wrap-anywhere whitespace-pre-wrap pe-3">
        <Words line={line} language={language} />
      </span>
    </div>
  );
}

interface Props {
  diff: Schemas["Diff"];
  split?: boolean;
  /** Bounds its height. */
  className: string;
}

/** Long lines wrap, so that no change hides to the side. */
export function DiffRows({ diff, split = false, className }: Props) {
  const { t } = useTranslation();
  const rows = useMemo(() => {
    const lines = readPatch(diff.patch);
    return split ? sideBySide(lines) : lines.map((line) => [line]);
  }, [diff.patch, split]);
  const language = /\.(\w+)$/.exec(diff.path)?.[1];
  const draw = ([first, second]: (PatchLine | undefined)[]) =>
    split ? (
      <div key={(first ?? second)?.index} className="grid grid-cols-2 divide-x">
        <Line line={first} number={first?.before} language={language} />
        <Line line={second} number={second?.after} language={language} />
      </div>
    ) : (
      <Line key={first?.index} line={first} number={first?.after ?? first?.before} language={language} />
    );
  return (
    <>
      <Scrollable className={`font-mono text-xs ${className}`}>
        {rows.length > ROWS_DRAWN_AT_ONCE ? <Virtualizer data={rows}>{draw}</Virtualizer> : rows.map(draw)}
      </Scrollable>
      {diff.cut && <p className="border-t px-3 py-1.5 text-faint text-xs">{t("steps.diffCut")}</p>}
    </>
  );
}
