import { useQuery } from "@tanstack/react-query";
import { type ClipboardEvent, lazy, Suspense, useEffect, useEffectEvent, useState } from "react";
import { desktop } from "../../api/desktop";
import { Refusal } from "../../api/refusal";
import { inBothLanguages } from "../../locales/words";
import { type Attached, draftOf, editDraft, NEW_DRAFT } from "../conversation/composer/drafts";
import { limitsQuery } from "./limits";
import { type Source, transferred } from "./sources";
import { attach } from "./transfers";

const AttachedFiles = lazy(() => import("./AttachedFiles"));
const FolderOffer = lazy(() => import("./FolderOffer"));

/** Takes what is dropped anywhere in the window, and says whether something is being held over it. */
function useDrop(onDrop: (sources: Source[]) => void): boolean {
  const [hovering, setHovering] = useState(false);
  const take = useEffectEvent(onDrop);
  useEffect(() => {
    const listen = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(event.type === "dragover");
      if (event.type === "drop") take(transferred(event.dataTransfer));
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, listen, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return hovering;
}

/** A draft's attachments, and the ways to add to them. */
export function useAttaching(draft: string, files: Attached[], onError: (error: Error | null) => void) {
  const [offered, setOffered] = useState<Source>();
  const limit = useQuery(limitsQuery).data?.attachments;
  const add = (sources: Source[]) => {
    setOffered(undefined);
    const tooMany = limit && files.filter(({ problem }) => !problem).length + sources.length > limit;
    onError(tooMany ? new Refusal(inBothLanguages((t) => t("uploads.tooMany", { limit }))) : null);
    if (!tooMany) attach(draft, sources);
  };
  const dropping = useDrop((sources) => {
    if (desktop && draft === NEW_DRAFT && sources.length === 1 && sources[0]?.list) setOffered(sources[0]);
    else add(sources);
  });
  const onPaste = (event: ClipboardEvent) => {
    // Office programs put a picture of the copied cells beside their text, and the text is what is meant.
    const { files: pasted, types } = event.clipboardData;
    if (pasted.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    add(transferred(event.clipboardData));
  };
  const list = (
    <Suspense>
      {offered && (
        <FolderOffer
          folder={offered}
          onWorkspace={(workspace) => {
            setOffered(undefined);
            editDraft(draft, { options: { ...draftOf(draft).options, project: undefined, workspace } });
          }}
          onAttach={() => add([offered])}
          onCancel={() => setOffered(undefined)}
        />
      )}
      {files.length > 0 && <AttachedFiles draft={draft} files={files} />}
    </Suspense>
  );
  return { list, dropping, add, onPaste };
}
