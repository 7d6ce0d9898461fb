import { useQuery } from "@tanstack/react-query";
import { Puzzle } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";
import { PluginFrame } from "./PluginFrame";
import { pluginsQuery } from "./queries";

/** Its heading is outside the frame, so that no plugin can pass for one of Deskhand's own cards. */
export default function PluginCard({ event }: { event: Schemas["PluginCard"] }) {
  const { t } = useTranslation();
  const say = useWords();
  const { data: plugins } = useQuery(pluginsQuery);
  const plugin = plugins?.find(({ id }) => id === event.plugin);
  const title = t("plugins.named", { name: plugin ? say(plugin.name) : event.plugin });
  return (
    <div className="my-2 overflow-hidden rounded-lg border bg-raised">
      <p className="flex items-center gap-1.5 border-b px-3 py-1.5 text-faint text-xs">
        <Puzzle className="size-3.5" />
        <span className="truncate">{title}</span>
      </p>
      {plugins && plugin?.state !== "on" ? (
        <p className="px-3 py-2 text-sm text-soft">{t("plugins.cardGone")}</p>
      ) : (
        <PluginFrame
          plugin={event.plugin}
          conversation={event.conversation}
          surface="card"
          title={title}
          data={event.data}
        />
      )}
    </div>
  );
}
