import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "./Button";

export function CopyButton({ text, label, className }: { text: string; label: string; className?: string }) {
  const { t } = useTranslation();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  // Browsers offer no clipboard to a page served over plain HTTP from another machine.
  if (!globalThis.navigator?.clipboard) return null;
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? t("common.copied") : label}
      className={`*:size-3.5 ${className ?? ""}`}
      onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
    />
  );
}
