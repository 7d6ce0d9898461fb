import type { ReactNode } from "react";
import { PageHeader } from "../../app/PageHeader";

export function SettingsColumn({ title, children }: { title: string; children: ReactNode }) {
  return (
    <>
      <PageHeader title={title} />
      <div className="relative overflow-y-auto">
        <div className="column pb-8">{children}</div>
      </div>
    </>
  );
}
