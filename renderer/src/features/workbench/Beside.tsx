import { type CSSProperties, lazy, type ReactNode, Suspense, useState } from "react";
import { useLayout } from "../../app/layout";
import { usePanels } from "../../app/panel";
import { MentionContext } from "../../ui/markdown/Mention";
import { FileLink, LinkedConversation } from "./FileLink";
import { useOnceWanted } from "./once";

const Split = lazy(() => import("./Split"));

/** The panel lies over room that the page leaves for it, so that loading it never remounts the page. */
export function Beside({ conversation, children }: { conversation: string; children: ReactNode }) {
  const open = usePanels((panels) => panels[conversation]?.open ?? false);
  const [share, setShare] = useState(useLayout.getState().panelShare);
  // A panel that is hidden again keeps its terminals and unsaved edits.
  const wanted = useOnceWanted(open);
  return (
    <div className="relative flex min-h-0 flex-1" style={{ "--page": `${100 - share}%` } as CSSProperties}>
      <div
        className={`relative flex w-full min-w-0 flex-col ${open ? "max-md:invisible md:w-(--page)" : ""}`}
      >
        <LinkedConversation value={conversation}>
          <MentionContext value={FileLink}>{children}</MentionContext>
        </LinkedConversation>
      </div>
      <Suspense>{wanted && <Split conversation={conversation} open={open} onShare={setShare} />}</Suspense>
    </div>
  );
}
