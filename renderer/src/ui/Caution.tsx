import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** Something to know before going on. A failure is a `ProblemNotice`. */
export function Caution({ children }: { children: ReactNode }) {
  return (
    <div className="flex gap-2.5 rounded-lg border border-warn/25 bg-warn-wash px-3 py-2.5 text-sm">
      <TriangleAlert className="mt-0.5 text-warn" />
      <div className="wrap-anywhere flex min-w-0 flex-1 flex-col items-start gap-2">{children}</div>
    </div>
  );
}
