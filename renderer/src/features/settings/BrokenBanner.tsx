import { useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { lazy, Suspense, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { socket } from "../../api/connection";
import { queryClient } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";
import { Button } from "../../ui/Button";
import { noteSettings, settingsQuery } from "./queries";

const RestoreDialog = lazy(async () => ({ default: (await import("./RestoreDialog")).RestoreDialog }));

/** Follows edits to the settings file, whoever makes them. */
export function SettingsWatcher() {
  useEffect(() => {
    let first = true;
    return socket.live<Schemas["SettingsState"]>(
      "settings",
      {},
      {
        onData(state) {
          // Everything else has only just been asked for.
          if (first) queryClient.setQueryData(settingsQuery.queryKey, state);
          else noteSettings(state);
          first = false;
        },
      },
    ).close;
  }, []);
  return null;
}

export function BrokenBanner() {
  const { t } = useTranslation();
  const say = useWords();
  const state = useQuery({ ...settingsQuery, enabled: false }).data;
  const [asking, setAsking] = useState(false);
  if (!state?.fault) return null;
  const title = t(state.values ? "configuration.goBack" : "configuration.startOver");
  return (
    <div
      role="alert"
      className="order-first flex flex-wrap items-center gap-x-2.5 gap-y-1 border-warn/25 border-b bg-warn-wash px-4 py-2 text-sm"
    >
      <TriangleAlert className="text-warn" />
      <p className="wrap-anywhere min-w-0 flex-1 basis-56">{say(state.fault)}</p>
      {state.can_change && <Button onClick={() => setAsking(true)}>{title}</Button>}
      {asking && (
        <Suspense>
          <RestoreDialog title={title} onClose={() => setAsking(false)} />
        </Suspense>
      )}
    </div>
  );
}
