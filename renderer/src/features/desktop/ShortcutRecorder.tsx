import { type KeyboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { keyNames } from "../palette/keyNames";
import { chordOf } from "./chord";
import { useHabits } from "./queries";

const ON_MAC = navigator.platform.startsWith("Mac");

const written = (keys: string) => keyNames(keys).join(ON_MAC ? " " : "+");

export function ShortcutRecorder({ keys, works }: { keys: string; works: boolean }) {
  const { t } = useTranslation();
  const [recording, setRecording] = useState(false);
  const { mutate, data: granted, variables } = useHabits();
  const refused = granted === false ? variables?.shortcut : !works && keys;

  function record(event: KeyboardEvent): void {
    if (!recording || event.key === "Tab") return;
    event.preventDefault();
    const shortcut = chordOf(event, ON_MAC);
    if (shortcut) mutate({ shortcut });
    if (shortcut || event.key === "Escape") setRecording(false);
  }

  return (
    <>
      <div className="flex flex-col gap-1">
        <div className="flex flex-wrap items-center gap-2">
          <p role="status" className="me-auto font-medium text-sm">
            {recording ? t("desktop.pressKeys") : keys ? written(keys) : t("desktop.noShortcut")}
          </p>
          {keys && !recording && (
            <Button look="quiet" onClick={() => mutate({ shortcut: "" })}>
              {t("desktop.turnOff")}
            </Button>
          )}
          <Button
            onClick={() => setRecording(!recording)}
            onKeyDown={record}
            onBlur={() => setRecording(false)}
          >
            {t(recording ? "common.cancel" : "desktop.changeShortcut")}
          </Button>
        </div>
        {recording && <p className="text-faint text-xs">{t("desktop.pressKeysHint")}</p>}
      </div>
      {refused && !recording && (
        <Caution>
          <p role="alert">{t("desktop.taken", { keys: written(refused) })}</p>
        </Caution>
      )}
    </>
  );
}
