import type { ReactNode } from "react";

export function PageHeader({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <header className="flex h-12 shrink-0 items-center gap-3 border-b ps-12 pe-4 md:ps-5">
      <h1 className="min-w-0 truncate font-medium text-sm">{title}</h1>
      {children}
    </header>
  );
}
