import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { bytes } from "./bytes";
import { PROGRAM } from "./queries";

export function PullMeter({ progress }: { progress: Schemas["PullProgress"] }) {
  const { t } = useTranslation();
  const { subject, stage, host, done, total } = progress;
  const key = stage === "downloading" && subject === PROGRAM ? "downloadingProgram" : stage;
  const doing = t(`localModel.${key}`, { name: subject, host });
  const percent = total ? Math.min(100, Math.floor((done / total) * 100)) : undefined;
  return (
    <div className="flex flex-col gap-1.5">
      <div
        role="progressbar"
        aria-label={doing}
        aria-valuenow={percent}
        className="h-1.5 overflow-hidden rounded-full bg-wash"
      >
        <div
          className="h-full rounded-full bg-accent transition-[width] duration-500 ease-linear"
          style={{ width: `${percent ?? 0}%` }}
        />
      </div>
      <p className="flex justify-between gap-3 text-faint text-xs">
        <span className="truncate">{doing}</span>
        {total > 0 && (
          <span className="shrink-0 tabular-nums">
            {t("localModel.amount", { done: bytes(done), total: bytes(total) })}
          </span>
        )}
      </p>
    </div>
  );
}
