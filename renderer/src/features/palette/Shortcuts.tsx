import { useEffect, useState } from "react";
import { useOffered } from "./actions";
import { pressed } from "./keys";
import { closeOverlay, useOverlay } from "./overlay";

/** Binds every action's keys, and draws the palette and the sheet when they are called for. */
export function Shortcuts() {
  const { actions, conversation } = useOffered();
  const open = useOverlay((overlay) => overlay.open);
  const [loaded, setLoaded] = useState<typeof import("./dialogs").dialogs>();
  useEffect(() => {
    const run = (event: KeyboardEvent) => {
      const action = pressed(event, actions);
      if (!action) return;
      event.preventDefault();
      if (!action.name.startsWith("palette.")) closeOverlay();
      action.run(conversation);
    };
    addEventListener("keydown", run);
    return () => removeEventListener("keydown", run);
  }, [actions, conversation]);
  // Suspense would hold the palette back for 300 ms, and what is typed meanwhile would land in the composer.
  useEffect(() => {
    if (open) import("./dialogs").then(({ dialogs }) => setLoaded(dialogs), closeOverlay);
  }, [open]);
  const Overlay = open && loaded?.[open];
  return Overlay ? <Overlay /> : null;
}
