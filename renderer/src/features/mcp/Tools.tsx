import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Checkbox, Input, Select } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Scrollable } from "../../ui/Scrollable";
import { about, type Server } from "./servers";

type Tool = Schemas["McpTool"];
type Setting = Tool["setting"];

const SETTINGS: Setting[] = ["automatic", "ask", "off"];
const AT_ONCE = 50;
const KEY = ["mcp", "tools"];

function ToolRow({ id, tool, administrator }: { id: string; tool: Tool; administrator: boolean }) {
  const { t } = useTranslation();
  const { name, title, description, read_only, accepted } = tool;
  const changing = useMutation({
    mutationFn: (setting: Setting) =>
      api.PUT("/api/mcp/servers/{id}/tools/{name}", {
        params: { ...about(id), path: { id, name } },
        body: { setting },
      }),
    scope: { id: name },
    onSettled: () => refresh(KEY),
  });
  return (
    <li className="flex flex-col gap-2 px-3 py-2">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1">
          <p className="wrap-anywhere text-sm" title={name}>
            <span className="me-2">{title}</span>
            {read_only && (
              <span className={`inline-block text-xs ${accepted ? "text-good" : "text-faint"}`}>
                {t(accepted ? "mcp.readOnly" : "mcp.claimed")}
              </span>
            )}
          </p>
          <p className="wrap-anywhere line-clamp-2 text-faint text-xs" title={description}>
            {description}
          </p>
        </div>
        <div className="w-28 shrink-0">
          <Select
            aria-label={title}
            disabled={!administrator}
            value={changing.isPending ? changing.variables : tool.setting}
            onChange={({ target }) => changing.mutate(target.value as Setting)}
          >
            {SETTINGS.map((setting) => (
              <option key={setting} value={setting}>
                {t(`mcp.tool_${setting}`)}
              </option>
            ))}
          </Select>
        </div>
      </div>
      <ProblemNotice error={changing.error} />
    </li>
  );
}

export function Tools({ server, administrator }: { server: Server; administrator: boolean }) {
  const { t } = useTranslation();
  const { id, revision, suggested, prompts } = server;
  const [search, setSearch] = useState("");
  const [onlyClaims, setOnlyClaims] = useState(false);
  const [shown, setShown] = useState(AT_ONCE);
  const params = about(id);
  const query = useQuery({
    queryKey: [...KEY, params, revision],
    queryFn: () => body(api.GET("/api/mcp/servers/{id}/tools", { params })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const accepting = useMutation({
    mutationFn: () => api.POST("/api/mcp/servers/{id}/accept-read-only", { params }),
  });
  const words = search.toLowerCase().split(/\s+/);
  const matching = (query.data ?? []).filter(({ name, title, description, read_only }) => {
    const text = `${name} ${title} ${description}`.toLowerCase();
    return (read_only || !onlyClaims) && words.every((word) => text.includes(word));
  });
  return (
    <>
      {suggested > 0 && (
        <div className="flex flex-wrap items-center gap-2 rounded-lg bg-accent-wash px-3 py-2 text-sm">
          <p className="flex-1 basis-56">{t("mcp.suggestion", { count: suggested })}</p>
          <Button busy={accepting.isPending} onClick={() => accepting.mutate()}>
            {t("mcp.accept")}
          </Button>
        </div>
      )}
      <ProblemNotice error={accepting.error} />
      <div className="flex gap-3">
        <Input
          type="search"
          aria-label={t("mcp.search")}
          placeholder={t("mcp.search")}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Checkbox className="shrink-0" checked={onlyClaims} onChange={() => setOnlyClaims(!onlyClaims)}>
          {t("mcp.claimed")}
        </Checkbox>
      </div>
      <Loaded query={query}>
        {() => (
          <Scrollable className="max-h-96 rounded-lg border">
            {matching.length === 0 && (
              <p className="p-6 text-center text-faint text-sm">{t("mcp.noTools")}</p>
            )}
            <ul className="divide-y">
              {matching.slice(0, shown).map((tool) => (
                <ToolRow key={tool.name} id={id} tool={tool} administrator={administrator} />
              ))}
            </ul>
            {matching.length > shown && (
              <Button look="quiet" className="w-full" onClick={() => setShown(Infinity)}>
                {t("mcp.showAll", { total: matching.length })}
              </Button>
            )}
          </Scrollable>
        )}
      </Loaded>
      {prompts.length > 0 && (
        <p className="text-faint text-xs">{t("mcp.prompts", { count: prompts.length })}</p>
      )}
    </>
  );
}
