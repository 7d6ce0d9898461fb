import { Columns2, Rows2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Schemas } from "../api/types";
import { IconButton } from "./Button";
import { DiffRows } from "./DiffRows";
import { LineCounts } from "./Preview";

const useLayout = create<{ split: boolean }>()(
  persist(() => ({ split: false as boolean }), { name: "deskhand.diff" }),
);

const CHOSEN = "aria-pressed:bg-wash aria-pressed:text-ink";

/** One file's diff under a header, filling a flex column. `children` are more buttons for the header. */
export function DiffView({ diff, children }: { diff: Schemas["Diff"]; children?: ReactNode }) {
  const { t } = useTranslation();
  const { split } = useLayout();
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex h-10 shrink-0 items-center gap-1 border-b ps-3 pe-1">
        <span title={diff.path} className="me-1 truncate text-sm text-soft">
          {diff.path}
        </span>
        <LineCounts added={diff.added} removed={diff.removed} />
        <span className="flex-1" />
        <IconButton
          icon={Rows2}
          label={t("diff.unified")}
          aria-pressed={!split}
          className={CHOSEN}
          onClick={() => useLayout.setState({ split: false })}
        />
        <IconButton
          icon={Columns2}
          label={t("diff.split")}
          aria-pressed={split}
          className={CHOSEN}
          onClick={() => useLayout.setState({ split: true })}
        />
        {children}
      </div>
      {diff.patch ? (
        <DiffRows
          key={`${split} ${diff.path}`}
          diff={diff}
          split={split}
          className="max-h-dvh min-h-0 grow"
        />
      ) : (
        <p className="m-auto p-6 text-faint text-sm">{t("diff.same")}</p>
      )}
    </div>
  );
}
