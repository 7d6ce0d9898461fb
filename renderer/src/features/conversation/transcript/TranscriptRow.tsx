import type { TFunction } from "i18next";
import { Brain, CornerDownRight, Info, Unplug } from "lucide-react";
import { memo, type ReactNode, Suspense } from "react";
import { useTranslation } from "react-i18next";
import type { Status } from "../../../api/types";
import { useSlot } from "../../../app/feature";
import { duration } from "../../../locales/duration";
import { useWords } from "../../../locales/words";
import { Markdown } from "../../../ui/markdown/Markdown";
import { Spinner } from "../../../ui/Spinner";
import type { Feed } from "../log/feed";
import type { Row, Work } from "../log/rows";
import { Compacted } from "./Compacted";
import { PastDelay } from "./Delay";
import { Ending } from "./Ending";
import { Aside, Line } from "./Line";
import { Message } from "./Message";
import { StepRow } from "./StepRow";

interface Props {
  row: Row;
  feed: Feed;
  /** What the reader chose for this row, if anything. */
  open: boolean | undefined;
  /** Drawn in place of a message. */
  editor: ReactNode;
  status: Status;
  last: boolean;
  onToggle: (key: string, open: boolean) => void;
  onReplace: (key: string, editor: ReactNode) => void;
}

function summarise(t: TFunction, { steps: count, seconds, ongoing }: Work): string {
  if (ongoing) return t("steps.soFar", { count });
  if (seconds === undefined) return t("steps.counted", { count });
  const time = duration(t, seconds);
  return count > 0 ? t("steps.worked", { count, time }) : t("steps.took", { time });
}

export const TranscriptRow = memo(function TranscriptRow({
  row,
  feed,
  open,
  editor,
  status,
  last,
  onToggle,
  onReplace,
}: Props) {
  const { t } = useTranslation();
  const say = useWords();
  const receipts = useSlot("receipt");
  const cards = useSlot("card");
  const toggle = (next: boolean) => onToggle(row.key, next);
  switch (row.kind) {
    case "user":
    case "answer":
      if (editor) return <div className="py-4">{editor}</div>;
      return (
        <Message
          row={row}
          conversation={feed.id}
          status={status}
          last={last}
          replace={(next) => onReplace(row.key, next)}
        />
      );
    case "work":
      return (
        <Line open={row.open} onToggle={toggle}>
          <span className="text-faint">{summarise(t, row)}</span>
        </Line>
      );
    case "step":
      return <StepRow step={row} feed={feed} open={open} running={status === "running"} onToggle={toggle} />;
    case "omitted":
      return <Aside icon={<Spinner />}>{t("steps.reading")}</Aside>;
    case "delay":
      return <PastDelay event={row.event} />;
    case "notice":
    case "nudge":
      return <Aside icon={row.kind === "notice" ? <Info /> : <CornerDownRight />}>{say(row.text)}</Aside>;
    case "compacted":
      return <Compacted event={row.event} open={open ?? false} onToggle={toggle} />;
    case "thought":
    case "attempt":
      return (
        <>
          <Line icon={row.kind === "thought" ? <Brain /> : <Unplug />} open={open ?? false} onToggle={toggle}>
            {t(`steps.${row.kind}`)}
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
    case "card":
      return (
        <Suspense>
          {cards.map(({ name, Part }) => (
            <Part key={name} event={row.event} />
          ))}
        </Suspense>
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
