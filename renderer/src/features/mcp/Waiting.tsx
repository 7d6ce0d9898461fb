import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Plug } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Status } from "../../api/types";
import { navigate } from "../../app/navigation";
import { usePlace } from "./place";

/** Says that the composer's folder has servers to approve. A run may have written some, hence `status`. */
export default function Waiting({ workspace, status }: { workspace: string; status?: Status }) {
  const { t } = useTranslation();
  useEffect(() => usePlace.setState({ workspace }), [workspace]);
  const { data } = useQuery({
    queryKey: ["mcp", "waiting", workspace, status === "running"],
    queryFn: () => body(api.GET("/api/mcp/servers", { params: { query: { workspace } } })),
    placeholderData: keepPreviousData,
    staleTime: 0,
    gcTime: 0,
  });
  const count = data?.servers.filter(({ state }) => state === "needs_approval").length;
  if (!count) return null;
  return (
    <button
      type="button"
      title={t("mcp.waitingDetail")}
      onClick={() => navigate("connections", "folder")}
      className="order-1 flex h-8 min-w-8 items-center gap-1.5 rounded-lg bg-warn-wash px-2 text-sm text-warn hover:underline"
    >
      <Plug />
      <span className="truncate">{t("mcp.waiting", { count })}</span>
    </button>
  );
}
