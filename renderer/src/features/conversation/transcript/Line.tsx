import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon?: ReactNode;
  open: boolean;
  onToggle: (open: boolean) => void;
  children: ReactNode;
}

/** One line of a run's story, which opens to more. */
export function Line({ icon, open, onToggle, children }: Props) {
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={() => onToggle(!open)}
      className="group flex h-7 max-w-full items-center gap-2 rounded-sm text-start text-sm text-soft hover:text-ink"
    >
      {icon && <span className="text-faint">{icon}</span>}
      {children}
      <ChevronRight
        className={`-ms-1 size-3.5 text-faint motion-safe:transition ${open ? "rotate-90" : ""} ${icon && !open ? "pointer-fine:opacity-0 group-hover:opacity-100 group-focus-visible:opacity-100" : ""}`}
      />
    </button>
  );
}

/** A line of the story that has no more to it, and so wraps rather than opens. */
export function Aside({ icon, children }: Pick<Props, "icon" | "children">) {
  return (
    <p className="flex gap-2 py-1 text-sm text-soft">
      <span className="mt-0.5 text-faint">{icon}</span>
      <span className="wrap-anywhere">{children}</span>
    </p>
  );
}
