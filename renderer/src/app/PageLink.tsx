import type { ReactNode } from "react";
import { navigate, useNavigation } from "./navigation";

interface Props {
  page: string;
  id?: string;
  title?: string;
  /** Called as the pointer goes down on it, and again before the page opens. */
  onIntent?: () => void;
  children: ReactNode;
}

/** A row of the sidebar. */
export function PageLink({ page, id = "", title, onIntent, children }: Props) {
  const current = useNavigation((navigation) => navigation.page === page && navigation.id === id);
  return (
    <button
      type="button"
      title={title}
      aria-current={current ? "page" : undefined}
      onPointerDown={onIntent}
      onClickCapture={onIntent}
      onClick={() => navigate(page, id)}
      className="flex h-8 w-full items-center gap-2.5 rounded-lg px-2 text-start text-sm text-soft -outline-offset-2 hover:bg-wash aria-[current]:bg-wash aria-[current]:text-ink"
    >
      {children}
    </button>
  );
}
