import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { CopyButton } from "../../ui/CopyButton";
import { Loaded } from "../../ui/Loaded";
import { Output } from "../../ui/Output";
import { about, type Server } from "./servers";

export function Log({ server: { id, revision } }: { server: Server }) {
  const { t } = useTranslation();
  const params = about(id);
  const query = useQuery({
    queryKey: ["mcp", "log", params, revision],
    queryFn: () => body(api.GET("/api/mcp/servers/{id}/log", { params })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ lines }) => (
        <div className="flex rounded-lg border bg-sunken">
          <div className="min-w-0 flex-1">
            <Output text={lines.join("\n") || t("mcp.logEmpty")} follow />
          </div>
          {lines.length > 0 && <CopyButton label={t("connection.copyLog")} text={lines.join("\n")} />}
        </div>
      )}
    </Loaded>
  );
}
