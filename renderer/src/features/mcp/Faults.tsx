import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";
import { Caution } from "../../ui/Caution";

export function Faults({ faults }: { faults: Schemas["McpFault"][] }) {
  const say = useWords();
  const byText = new Map(faults.map((fault) => [fault.file + fault.problem.en, fault]));
  if (faults.length === 0) return null;
  return (
    <Caution>
      {[...byText].map(([key, { file, problem }]) => (
        <p key={key}>
          {say(problem)}
          <span className="block text-soft text-xs">{file}</span>
        </p>
      ))}
    </Caution>
  );
}
