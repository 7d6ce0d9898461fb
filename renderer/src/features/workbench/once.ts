import { startTransition, useEffect, useState } from "react";

/**
 * True from the first time that `wanted` is. It turns in a transition, so that a lazy part appears as soon
 * as it has loaded: after a Suspense fallback, React would hold it back for 300 ms.
 */
export function useOnceWanted(wanted: boolean): boolean {
  const [ever, setEver] = useState(false);
  useEffect(() => {
    if (wanted) startTransition(() => setEver(true));
  }, [wanted]);
  return ever;
}
