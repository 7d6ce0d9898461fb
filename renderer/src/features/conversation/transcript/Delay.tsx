import { Hourglass, Shuffle } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../../api/types";
import { duration } from "../../../locales/duration";
import { useWords } from "../../../locales/words";
import { Spinner } from "../../../ui/Spinner";
import { Aside } from "./Line";

type Props = { event: Schemas["ModelDelayed"] };

function useSecondsLeft({ at, seconds }: Props["event"]): number {
  // The backend's clock may be ahead of this one.
  const [end] = useState(() => Math.min(at * 1000, Date.now()) + seconds * 1000);
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (now >= end) return;
    const timer = setTimeout(() => setNow(Date.now()), (end - now) % 1000 || 1000);
    return () => clearTimeout(timer);
  }, [now, end]);
  return Math.max(0, Math.ceil((end - now) / 1000));
}

/** What the run is waiting for now. */
export function Delay({ event }: Props) {
  const { t } = useTranslation();
  const say = useWords();
  const left = useSecondsLeft(event);
  return (
    <Aside icon={left > 0 ? <Hourglass className="text-warn" /> : <Spinner />}>
      <span role="status">{say(event.reason)}</span>
      {left > 0 && (
        <span
          role="timer"
          className="ms-2 inline-block rounded-sm bg-warn-wash px-1.5 text-warn text-xs tabular-nums"
        >
          {t("steps.left", { time: duration(t, left) })}
        </span>
      )}
    </Aside>
  );
}

export function PastDelay({ event: { model, next, reason } }: Props) {
  return <Aside icon={next === model ? <Hourglass /> : <Shuffle />}>{useWords()(reason)}</Aside>;
}
