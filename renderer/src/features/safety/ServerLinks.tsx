import { useQuery } from "@tanstack/react-query";
import { ArrowUpRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { DockProps } from "../../app/feature";

/** A server starts to listen, and stops, without any event in the log. */
const POLL_MS = 3000;

export function ServerLinks({ conversation: id, latest }: DockProps) {
  const { t } = useTranslation();
  const { data: servers } = useQuery({
    queryKey: ["servers", id],
    queryFn: () => body(api.GET("/api/conversations/{id}/servers", { params: { path: { id } } })),
    enabled: latest.tool_started !== undefined,
    refetchInterval: POLL_MS,
  });
  if (!servers?.length) return null;
  return (
    <div className="flex flex-wrap gap-2 pt-3">
      {servers.map(({ port, url }) => (
        <a
          key={port}
          href={url}
          target="_blank"
          rel="noreferrer"
          className="flex h-8 items-center gap-2 rounded-lg border border-edge bg-raised px-3 text-sm hover:bg-wash"
        >
          <span className="size-2 rounded-full bg-good" />
          {t("sandbox.server", { port })}
          <ArrowUpRight className="size-3.5 text-faint" />
        </a>
      ))}
    </div>
  );
}
