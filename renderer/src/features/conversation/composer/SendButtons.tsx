import { ArrowUp, ListEnd, Square } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Status } from "../../../api/types";
import { Button, IconButton } from "../../../ui/Button";
import { keyNames } from "../../palette/keyNames";

interface Props {
  status?: Status;
  filled: boolean;
  busy: boolean;
  onSend: (later: boolean) => void;
  onStop: () => void;
}

export function SendButtons({ status, filled, busy, onSend, onStop }: Props) {
  const { t } = useTranslation();
  const running = status === "running";
  const stoppable = running || status === "waiting";
  return (
    <div className="flex shrink-0 gap-1.5">
      {running && filled && (
        <Button
          aria-label={t("composer.later")}
          aria-keyshortcuts="Alt+Enter"
          title={t("composer.laterDetail", { keys: keyNames("Alt+Enter").join("+") })}
          disabled={busy}
          onClick={() => onSend(true)}
          className="px-2!"
        >
          <ListEnd />
          <span className="max-sm:hidden">{t("composer.later")}</span>
        </Button>
      )}
      {stoppable && (
        <IconButton
          look="plain"
          icon={Square}
          label={t("composer.stop")}
          onClick={onStop}
          className="*:size-3 *:fill-current"
        />
      )}
      {(filled || !stoppable) && (
        <IconButton
          look="primary"
          icon={ArrowUp}
          label={t("composer.send")}
          title={t(running ? "composer.nowDetail" : "composer.send")}
          disabled={!filled || busy}
          onClick={() => onSend(false)}
        />
      )}
    </div>
  );
}
