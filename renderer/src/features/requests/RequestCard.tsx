import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { ProblemNotice } from "../../ui/ProblemNotice";

interface Props {
  icon: LucideIcon;
  title: string;
  answering: { sent: boolean; error: Error | null };
  children: ReactNode;
}

export function RequestCard({ icon: Icon, title, answering, children }: Props) {
  return (
    <section aria-label={title} className="rounded-lg border border-edge bg-raised p-4 pt-3 shadow-card">
      <h2 className="mb-2 flex items-center gap-2 font-medium text-sm text-warn">
        <Icon />
        {title}
      </h2>
      <fieldset disabled={answering.sent} className="flex min-w-0 flex-col gap-3">
        {children}
        <ProblemNotice error={answering.error} />
      </fieldset>
    </section>
  );
}
