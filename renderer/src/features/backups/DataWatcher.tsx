import { TriangleAlert } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { socket } from "../../api/connection";
import type { Schemas } from "../../api/types";
import { navigate } from "../../app/navigation";
import { useWords } from "../../locales/words";
import { Button } from "../../ui/Button";
import { isRestoring } from "./requests";

let generation: string | undefined;

/** Tells of damage. After a restore, from any client, nothing that this page remembers still holds. */
export function DataWatcher() {
  const { t } = useTranslation();
  const say = useWords();
  const [state, setState] = useState<Schemas["DataState"]>();
  useEffect(() => {
    const onData = (next: Schemas["DataState"]) => {
      generation ??= next.generation;
      if (generation === next.generation) setState(next);
      else if (!isRestoring()) location.reload();
    };
    return socket.live("data", {}, { onData }).close;
  }, []);
  if (!state?.damage) return null;
  return (
    <div
      role="alert"
      className="order-first flex flex-wrap items-center gap-x-2.5 gap-y-1 border-warn/25 border-b bg-warn-wash px-4 py-2 text-sm"
    >
      <TriangleAlert className="text-warn" />
      <p className="wrap-anywhere min-w-0 flex-1 basis-56">{say(state.damage)}</p>
      <Button onClick={() => navigate("data")}>{t("data.seeBackups")}</Button>
    </div>
  );
}
