import { useEffect } from "react";
import { useOffered } from "./actions";
import { pressed } from "./keys";

export function Shortcuts() {
  const { actions, conversation } = useOffered();
  useEffect(() => {
    const run = (event: KeyboardEvent) => {
      const action = pressed(event, actions);
      if (!action) return;
      event.preventDefault();
      action.run(conversation);
    };
    addEventListener("keydown", run);
    return () => removeEventListener("keydown", run);
  }, [actions, conversation]);
  return null;
}
