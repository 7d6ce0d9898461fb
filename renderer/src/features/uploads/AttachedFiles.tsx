import { X } from "lucide-react";
import { memo, useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
import { Refusal } from "../../api/refusal";
import { Button } from "../../ui/Button";
import { Picture } from "../../ui/Picture";
import { ProblemNotice } from "../../ui/ProblemNotice";
import type { Attached } from "../conversation/composer/drafts";
import { CHIP, Summary } from "./Summary";
import { confirm, detach, useProgress } from "./transfers";

function UnderWay({ attached: { key, name, upload } }: { attached: Attached }) {
  const { t } = useTranslation();
  const percent = useProgress((progress) => Math.floor((progress[key] ?? 0) * 100));
  const last = upload?.kind === "archive" ? "unpacking" : "finishing";
  const detail = t(`uploads.${upload ? (percent < 100 ? "sending" : last) : "reading"}`, { percent });
  return (
    <div className={`${CHIP} relative min-w-40 overflow-hidden bg-sunken`}>
      <Summary name={name} kind={upload?.kind} detail={detail} />
      <div
        role="progressbar"
        aria-label={name}
        aria-valuenow={percent}
        className="absolute inset-x-0 bottom-0"
      >
        <div className="h-0.5 bg-accent transition-[width]" style={{ width: `${percent}%` }} />
      </div>
    </div>
  );
}

function Chip({ draft, attached }: { draft: string; attached: Attached }) {
  const { t } = useTranslation();
  const { name, upload, ready } = attached;
  const check = useEffectEvent(() => confirm(draft, attached));
  useEffect(() => void check(), []);
  return (
    <li className="relative flex">
      {!(upload && ready) ? (
        <UnderWay attached={attached} />
      ) : upload.kind === "image" ? (
        <Picture small src={`/api/uploads/${encodeURIComponent(upload.id)}/image`} name={name} />
      ) : (
        <div className={`${CHIP} bg-sunken`}>
          <Summary {...upload} />
        </div>
      )}
      <button
        type="button"
        aria-label={t("uploads.remove", { name })}
        onClick={() => detach(draft, attached)}
        className="absolute -end-1.5 -top-1.5 grid size-5 place-items-center rounded-full border border-edge bg-raised text-soft hover:text-ink"
      >
        <X className="size-3" />
      </button>
    </li>
  );
}

export default memo(function AttachedFiles({ draft, files }: { draft: string; files: Attached[] }) {
  const { t } = useTranslation();
  const refused = files.filter(({ problem }) => problem);
  const others = files.filter(({ problem }) => !problem);
  const problem = refused[0]?.problem;
  return (
    <>
      {problem && (
        <div className="px-2 pt-2">
          <ProblemNotice error={new Refusal(problem)}>
            <Button onClick={() => refused.map((attached) => detach(draft, attached))}>
              {t("uploads.dismiss")}
            </Button>
            {refused.length > 1 && (
              <span className="self-center text-soft">
                {t("uploads.moreRefused", { count: refused.length - 1 })}
              </span>
            )}
          </ProblemNotice>
        </div>
      )}
      {others.length > 0 && (
        <ul
          aria-label={t("uploads.list")}
          className="flex max-h-40 flex-wrap gap-2 overflow-y-auto px-3 pt-3"
        >
          {others.map((attached) => (
            <Chip key={attached.key} draft={draft} attached={attached} />
          ))}
        </ul>
      )}
    </>
  );
});
