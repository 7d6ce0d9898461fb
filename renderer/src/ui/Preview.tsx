import { Fragment, lazy, Suspense, useDeferredValue } from "react";
import type { Schemas } from "../api/types";
import { useWords } from "../locales/words";
import { Code } from "./Code";
import { Loading } from "./Loading";
import { Scrollable } from "./Scrollable";

const DiffRows = lazy(() => import("./DiffRows").then((module) => ({ default: module.DiffRows })));

export function LineCounts({ added, removed }: { added: number; removed: number }) {
  return (
    <span className="shrink-0 text-xs tabular-nums">
      <span className="text-good">+{added}</span> <span className="text-bad">−{removed}</span>
    </span>
  );
}

/** A diff inside a card. */
export function DiffLines({ diff }: { diff: Schemas["Diff"] }) {
  // Deferred, since after a Suspense fallback React would hold the loaded rows back for 300 ms.
  const ready = useDeferredValue(true, false);
  return <Suspense fallback={<Loading />}>{ready && <DiffRows diff={diff} className="max-h-80" />}</Suspense>;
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

function LetterPreview({ letter: { lines, text } }: { letter: Schemas["Letter"] }) {
  const say = useWords();
  return (
    <Scrollable className="max-h-80">
      <div className="wrap-anywhere divide-y whitespace-pre-wrap text-sm *:px-3 *:py-2">
        {lines.length > 0 && (
          <dl className="grid grid-cols-[fit-content(40%)_1fr] gap-x-4 gap-y-1">
            {lines.map(({ label, value }) => (
              <Fragment key={label.en}>
                <dt className="text-soft">{say(label)}</dt>
                <dd>{value}</dd>
              </Fragment>
            ))}
          </dl>
        )}
        {text && <p>{text}</p>}
      </div>
    </Scrollable>
  );
}

/** What a call does or would do. Long lines wrap, so that nothing being approved hides to the side. */
export function Preview({ preview }: { preview: NonNullable<Schemas["Effect"]["preview"]> }) {
  if (preview.kind === "letter") return <LetterPreview letter={preview} />;
  if (preview.kind === "diff") return <DiffPreview diff={preview} />;
  return (
    <Scrollable className="max-h-80">
      <pre className="wrap-anywhere whitespace-pre-wrap px-3 py-2 text-xs">
        <Code text={preview.text} language={preview.language} />
      </pre>
    </Scrollable>
  );
}
