import { Check, Minus, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";

const MARKS = {
  passed: [Check, "text-good"],
  failed: [X, "text-bad"],
  skipped: [Minus, "text-faint"],
} as const;

export function TestResult({ report }: { report?: Schemas["TestReport"] }) {
  const { t } = useTranslation();
  const say = useWords();
  if (!report) return null;
  return (
    <div
      role="status"
      className="grid grid-cols-[auto_auto_1fr] gap-x-2 gap-y-1 rounded-lg bg-sunken px-3 py-2 text-sm"
    >
      {(["text", "tools", "images"] as const).map((name) => {
        const { outcome, problem } = report[name];
        const [Icon, colour] = MARKS[outcome];
        return (
          <p key={name} className="col-span-3 grid grid-cols-subgrid">
            <Icon className={`mt-0.5 ${colour}`} />
            <span className="pe-2 font-medium">{t(`models.${name}`)}</span>{" "}
            <span className="wrap-anywhere text-soft">
              {problem ? say(problem) : t(outcome === "passed" ? "models.works" : "models.notTried")}
            </span>
          </p>
        );
      })}
    </div>
  );
}
