import { useDeferredValue, useState } from "react";

/**
 * True from the first time that `wanted` is. It turns in a deferred render, so that a lazy part appears as
 * soon as it has loaded: after a Suspense fallback, React would hold it back for 300 ms.
 */
export function useOnceWanted(wanted: boolean): boolean {
  const [ever, setEver] = useState(wanted);
  if (wanted && !ever) setEver(true);
  return useDeferredValue(ever, false);
}
