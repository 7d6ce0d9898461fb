import { useEffect, useMemo, useState } from "react";
import { socket } from "../../../api/connection";
import { lineage } from "./expanded";

export type Mark = "read" | "changed";

/** What the agent read or changed. A folder has the strongest mark of what it holds. */
export function useMarks(conversation: string): Map<string, Mark> {
  const [files, setFiles] = useState(new Map<string, Mark | null>());
  useEffect(() => {
    const view = socket.live<Record<string, Mark | null>>(
      "marks",
      { conversation },
      { onData: (changed) => setFiles((known) => new Map([...known, ...Object.entries(changed)])) },
    );
    return view.close;
  }, [conversation]);
  return useMemo(() => {
    const marks = new Map<string, Mark>();
    for (const [file, mark] of files) {
      for (const path of lineage(file)) if (mark && marks.get(path) !== "changed") marks.set(path, mark);
    }
    return marks;
  }, [files]);
}
