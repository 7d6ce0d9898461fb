import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Refusal } from "../api/refusal";
import { useWords } from "../locales/words";

/** A failure's sentence, with the ways forward as children. Draws nothing without an error. */
export function ProblemNotice({ error, children }: { error: Error | null; children?: ReactNode }) {
  const say = useWords();
  if (!error) return null;
  return (
    <div
      role="alert"
      className="flex gap-2.5 rounded-lg border border-bad/25 bg-bad-wash px-3 py-2.5 text-sm"
    >
      <CircleAlert className="mt-0.5 text-bad" />
      <div className="min-w-0 flex-1">
        <p className="wrap-break-word">{error instanceof Refusal ? say(error.problem) : error.message}</p>
        {children && <div className="mt-2 flex flex-wrap gap-2">{children}</div>}
      </div>
    </div>
  );
}
