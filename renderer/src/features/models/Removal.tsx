import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";

/** Asks once more before it removes. */
export function Removal({
  confirm,
  busy,
  onRemove,
}: {
  confirm: string;
  busy: boolean;
  onRemove: () => void;
}) {
  const { t } = useTranslation();
  const [confirming, setConfirming] = useState(false);
  return (
    <Button
      look={confirming ? "plain" : "quiet"}
      className={`ms-auto ${confirming ? "text-bad" : ""}`}
      busy={busy}
      onBlur={() => setConfirming(false)}
      onClick={() => (confirming ? onRemove() : setConfirming(true))}
    >
      {confirming ? confirm : t("models.remove")}
    </Button>
  );
}
