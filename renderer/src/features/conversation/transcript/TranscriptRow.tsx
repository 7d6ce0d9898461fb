import { Brain } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import { useSlot } from "../../../app/feature";
import { duration } from "../../../locales/duration";
import { CopyButton } from "../../../ui/CopyButton";
import { Markdown } from "../../../ui/markdown/Markdown";
import type { Feed } from "../log/feed";
import type { Row } from "../log/rows";
import { Ending } from "./Ending";
import { Line } from "./Line";
import { StepRow } from "./StepRow";
import { UserMessage } from "./UserMessage";

interface Props {
  row: Row;
  feed: Feed;
  /** What the reader chose for this row, if anything. */
  open: boolean | undefined;
  running: boolean;
  last: boolean;
  onToggle: (key: string, open: boolean) => void;
}

export const TranscriptRow = memo(function TranscriptRow({
  row,
  feed,
  open,
  running,
  last,
  onToggle,
}: Props) {
  const { t } = useTranslation();
  const receipts = useSlot("receipt");
  const toggle = (next: boolean) => onToggle(row.key, next);
  switch (row.kind) {
    case "user":
      return <UserMessage conversation={feed.id} text={row.text} attachments={row.attachments} />;
    case "work":
      return (
        <Line open={row.open} onToggle={toggle}>
          <span className="text-faint">
            {row.ongoing
              ? t("steps.soFar", { count: row.steps })
              : t("steps.worked", { count: row.steps, time: duration(t, row.seconds) })}
          </span>
        </Line>
      );
    case "step":
      return <StepRow step={row} feed={feed} open={open} running={running} onToggle={toggle} />;
    case "thought":
      return (
        <>
          <Line icon={<Brain />} open={open ?? false} onToggle={toggle}>
            {t("steps.thought")}
          </Line>
          {open && (
            <div className="ms-2 mb-2 border-s ps-4 text-sm text-soft">
              <Markdown text={row.text} />
            </div>
          )}
        </>
      );
    case "remark":
    case "cut":
      return (
        <div className="py-1.5">
          <Markdown text={row.text} />
          {row.kind === "cut" && <p className="mt-1 text-faint text-xs">{t("conversation.cut")}</p>}
        </div>
      );
    case "answer":
      return (
        <article className="group pt-1.5">
          <Markdown text={row.text} />
          <CopyButton
            text={row.text}
            label={t("conversation.copyAnswer")}
            className={`-ms-2 mt-0.5 ${last ? "" : "pointer-fine:opacity-0 focus-visible:opacity-100 group-hover:opacity-100"}`}
          />
        </article>
      );
    case "receipt":
      return receipts.map(({ name, Part }) => (
        <Part key={name} receipt={row.receipt} restored={row.restored} />
      ));
    case "ending":
      return (
        <Ending
          conversation={feed.id}
          status={row.event.status}
          problem={row.event.problem}
          resumable={last}
        />
      );
  }
});
