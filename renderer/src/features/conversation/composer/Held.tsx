import { Clock } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useHolds } from "./holding";

export function Held({ draft }: { draft: string }) {
  const { t } = useTranslation();
  const hold = useHolds((holds) => holds[draft]);
  if (!hold) return null;
  return (
    <p role="status" className="flex items-center gap-1.5 px-4 pt-1 text-soft text-xs">
      <Clock className="size-3" />
      {t(hold.until === "run" ? "composer.heldForRun" : "composer.heldForUploads")}
      <button type="button" onClick={hold.cancel} className="ms-1 rounded-sm text-accent hover:underline">
        {t("conversation.withdraw")}
      </button>
    </p>
  );
}
