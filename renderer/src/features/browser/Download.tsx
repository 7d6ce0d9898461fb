import { Download as DownloadIcon } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { Refusal } from "../../api/refusal";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { useChange } from "./queries";

export function Download({ status: { download, can_change } }: { status: Schemas["BrowserStatus"] }) {
  const { t } = useTranslation();
  const change = useChange();
  if (!can_change) return <p className="text-faint text-sm">{t("browser.askAdministrator")}</p>;
  if (!download || download.problem) {
    return (
      <>
        <ProblemNotice error={change.error ?? (download?.problem ? new Refusal(download.problem) : null)} />
        <Button
          className="w-fit"
          busy={change.isPending}
          onClick={() => change.mutate(() => api.POST("/api/browser/download", { body: {} }))}
        >
          <DownloadIcon />
          {t("browser.download")}
        </Button>
      </>
    );
  }
  const { percent, size } = download;
  return (
    <div className="flex w-full items-center gap-3">
      <div className="flex flex-1 flex-col gap-1.5">
        <div
          role="progressbar"
          aria-label={t("browser.downloading")}
          aria-valuenow={percent}
          className="h-1.5 overflow-hidden rounded-full bg-wash"
        >
          <div
            className="h-full rounded-full bg-accent transition-[width]"
            style={{ width: `${percent}%` }}
          />
        </div>
        <p className="flex justify-between gap-3 text-faint text-xs">
          {t("browser.downloading")}
          {size && <span className="tabular-nums">{`${percent}% · ${size}`}</span>}
        </p>
      </div>
      <Button onClick={() => change.mutate(() => api.DELETE("/api/browser/download"))}>
        {t("common.cancel")}
      </Button>
    </div>
  );
}
