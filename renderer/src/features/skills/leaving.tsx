import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Confirm } from "../../ui/Confirm";

/** `leave` closes, after a `question` if something `typed` would be lost. */
export function useLeaving(typed: boolean, onClose: () => void): { leave: () => void; question: ReactNode } {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  return {
    leave: () => (typed ? setAsking(true) : onClose()),
    question: asking && (
      <Confirm
        title={t("skills.discardTitle")}
        lead={t("skills.discardLead")}
        confirm={t("skills.discard")}
        onConfirm={onClose}
        onClose={() => setAsking(false)}
      />
    ),
  };
}
