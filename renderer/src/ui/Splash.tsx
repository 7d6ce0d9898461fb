import type { ReactNode } from "react";

/** A centred page for a single matter, such as the welcome or a failure to start. */
export function Splash({ title, lead, children }: { title: string; lead: string; children?: ReactNode }) {
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto">
      <div className="m-auto w-full max-w-lg px-6 pt-6 pb-16">
        <img src="/icon.svg" alt="" className="size-10" />
        <h1 className="mt-4 font-semibold text-xl tracking-tight">{title}</h1>
        <p className="mt-1 mb-6 text-soft">{lead}</p>
        {children}
      </div>
    </div>
  );
}
