import { useQuery } from "@tanstack/react-query";
import { ShieldAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import { navigate } from "../../app/navigation";
import { useWords } from "../../locales/words";
import { sandboxQuery } from "./queries";

export function SandboxNote() {
  const { t } = useTranslation();
  const say = useWords();
  const status = useQuery(sandboxQuery).data;
  if (!status || status.works) return null;
  return (
    <p role="note" className="flex gap-2 px-3 pt-2 text-soft text-xs">
      <ShieldAlert className="mt-0.5 text-warn" />
      <span className="wrap-anywhere">
        <span className="font-medium text-warn">{t("sandbox.broken")}</span>{" "}
        {status.problem && say(status.problem)}{" "}
        <button type="button" onClick={() => navigate("safety")} className="rounded-sm text-accent underline">
          {t("sandbox.openSettings")}
        </button>
      </span>
    </p>
  );
}
