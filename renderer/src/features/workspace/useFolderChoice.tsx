import { lazy, type ReactNode, Suspense, useState } from "react";
import { desktop } from "../../api/desktop";

const FolderBrowser = lazy(async () => ({ default: (await import("./FolderBrowser")).FolderBrowser }));

/** `browse` opens the system's dialog in the desktop app, and elsewhere `browser`, which has to be drawn. */
export function useFolderChoice(
  start: string | undefined,
  onChoose: (path: string) => void,
): { browse: () => void; browser: ReactNode } {
  const [browsing, setBrowsing] = useState(false);
  const done = (path: string | null) => {
    setBrowsing(false);
    if (path) onChoose(path);
  };
  return {
    browse: () => (desktop ? void desktop.pickFolder().then(done) : setBrowsing(true)),
    browser: <Suspense>{browsing && <FolderBrowser start={start} onDone={done} />}</Suspense>,
  };
}
