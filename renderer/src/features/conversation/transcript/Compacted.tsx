import { FoldVertical } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../../api/types";
import { roughly } from "../../../locales/figures";
import { Markdown } from "../../../ui/markdown/Markdown";
import { Line } from "./Line";

interface Props {
  event: Schemas["Compacted"];
  open: boolean;
  onToggle: (open: boolean) => void;
}

export function Compacted({ event: { tokens_before, tokens_after, summary }, open, onToggle }: Props) {
  const { t, i18n } = useTranslation();
  const figures = {
    before: roughly(i18n.language, tokens_before),
    after: roughly(i18n.language, tokens_after),
  };
  return (
    <div className="py-2">
      <div className="flex items-center gap-3 before:flex-1 before:border-line before:border-t after:flex-1 after:border-line after:border-t">
        <Line open={open} onToggle={onToggle}>
          <FoldVertical className="size-3.5 text-faint" />
          <span className="truncate text-faint text-xs">{t("context.compacted", figures)}</span>
        </Line>
      </div>
      {open && (
        <div className="mt-1 flex flex-col gap-2 rounded-lg border bg-sunken px-4 py-3 text-sm text-soft">
          <p className="text-faint text-xs">{t(summary ? "context.summarised" : "context.trimmed")}</p>
          {summary && <Markdown text={summary} />}
        </div>
      )}
    </div>
  );
}
