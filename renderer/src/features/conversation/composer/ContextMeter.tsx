import { useMutation } from "@tanstack/react-query";
import { FoldVertical } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../../ui/Button";
import { ProblemNotice } from "../../../ui/ProblemNotice";
import { type Addressee, sendPrompt } from "./sending";

/** A little short of where compaction starts, or the warning would never be seen. */
const NEARLY_FULL = 75;

function Pie({ percent }: { percent: number }) {
  return (
    <svg
      aria-hidden="true"
      viewBox="0 0 16 16"
      fill="none"
      stroke="currentColor"
      className="size-4 shrink-0 -rotate-90"
    >
      <circle cx="8" cy="8" r="6.5" strokeWidth="1.2" />
      <circle cx="8" cy="8" r="2.4" strokeWidth="4.8" pathLength="100" strokeDasharray={`${percent} 100`} />
    </svg>
  );
}

export function ContextMeter({ conversation, onSent }: { conversation: Addressee; onSent?: () => void }) {
  const { t, i18n } = useTranslation();
  const [open, setOpen] = useState(false);
  const compact = useMutation({
    mutationFn: () => sendPrompt(conversation, "/compact"),
    onSuccess() {
      setOpen(false);
      onSent?.();
    },
  });
  if (!conversation.context) return null;
  const { tokens, window } = conversation.context;
  const percent = Math.min(100, Math.max(1, Math.round((tokens / window) * 100)));
  const nearlyFull = percent >= NEARLY_FULL;
  const figure = (count: number) => count.toLocaleString(i18n.language);
  const label = t("context.label", { percent });
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button
          look="quiet"
          aria-label={label}
          title={label}
          className={`shrink-0 ${nearlyFull ? "text-warn!" : ""}`}
        >
          <Pie percent={percent} />
          <span className="text-xs tabular-nums max-sm:hidden">{percent}%</span>
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={t("context.title")}
          side="top"
          align="end"
          sideOffset={6}
          collisionPadding={8}
          className="floating flex w-76 flex-col gap-2 p-3 text-sm"
        >
          <p className="flex justify-between gap-3">
            <span className="font-medium">{t("context.title")}</span>
            <span className="text-soft tabular-nums">
              {t("context.figures", { tokens: figure(tokens), window: figure(window) })}
            </span>
          </p>
          <div className="h-1.5 overflow-hidden rounded-full bg-wash">
            <div
              className={`h-full ${nearlyFull ? "bg-warn" : "bg-accent"}`}
              style={{ width: `${percent}%` }}
            />
          </div>
          <p className="text-faint text-xs">{t("context.lead")}</p>
          <ProblemNotice error={compact.error} />
          <Button busy={compact.isPending} onClick={() => compact.mutate()}>
            <FoldVertical />
            {t("context.compact")}
          </Button>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
