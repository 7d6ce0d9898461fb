import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { Code } from "./Code";
import { readPatch } from "./patch";
import { Scrollable } from "./Scrollable";

const HIGHLIGHTED_LINES = 300;

const LINES = {
  added: { sign: "+", look: "bg-good-wash" },
  removed: { sign: "−", look: "bg-bad-wash" },
  same: { sign: "", look: "" },
  gap: { sign: "⋯", look: "bg-wash" },
};

export function LineCounts({ added, removed }: { added: number; removed: number }) {
  return (
    <span className="shrink-0 text-xs tabular-nums">
      <span className="text-good">+{added}</span> <span className="text-bad">−{removed}</span>
    </span>
  );
}

export function DiffLines({ diff }: { diff: Schemas["Diff"] }) {
  const { t } = useTranslation();
  const lines = useMemo(() => readPatch(diff.patch), [diff.patch]);
  const language = lines.length <= HIGHLIGHTED_LINES ? /\.(\w+)$/.exec(diff.path)?.[1] : undefined;
  return (
    <div className="text-xs">
      <Scrollable className="max-h-80 font-mono">
        {lines.map((line) => (
          <div key={line.index} className={`flex ${LINES[line.kind].look}`}>
            <span className="w-10 shrink-0 select-none text-end text-faint">{line.number}</span>
            <span className="w-6 shrink-0 select-none text-center text-soft">{LINES[line.kind].sign}</span>
            <span className="wrap-anywhere whitespace-pre-wrap pe-3">
              <Code text={line.text} language={language} />
            </span>
          </div>
        ))}
      </Scrollable>
      {diff.cut && <p className="border-t px-3 py-1.5 text-faint">{t("steps.diffCut")}</p>}
    </div>
  );
}

function DiffPreview({ diff }: { diff: Schemas["Diff"] }) {
  return (
    <div>
      <div className="flex justify-between gap-3 border-b px-3 py-1.5 text-xs">
        <span className="wrap-anywhere text-soft">{diff.path}</span>
        <LineCounts added={diff.added} removed={diff.removed} />
      </div>
      <DiffLines diff={diff} />
    </div>
  );
}

/** What a call does or would do. Long lines wrap, so that nothing being approved hides to the side. */
export function Preview({ preview }: { preview: Schemas["Diff"] | Schemas["Command"] }) {
  if (preview.kind === "diff") return <DiffPreview diff={preview} />;
  return (
    <Scrollable className="max-h-80">
      <pre className="wrap-anywhere whitespace-pre-wrap px-3 py-2 text-xs">
        <Code text={preview.text} language={preview.language} />
      </pre>
    </Scrollable>
  );
}
