import { createContext, type ReactNode, use } from "react";
import { createPortal } from "react-dom";

export const ToolbarContext = createContext<HTMLElement | null>(null);

/** Puts a viewer's own controls in its tab's header. */
export function Tools({ children }: { children: ReactNode }) {
  const toolbar = use(ToolbarContext);
  return toolbar && createPortal(children, toolbar);
}
