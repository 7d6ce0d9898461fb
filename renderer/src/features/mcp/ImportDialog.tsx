import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Checkbox } from "../../ui/Field";
import { FormDialog } from "../../ui/FormDialog";
import { Loaded } from "../../ui/Loaded";
import { Faults } from "./Faults";
import { address } from "./servers";

type Found = Schemas["McpFound"];

const APPS = {
  "claude-desktop": "Claude Desktop",
  "claude-code": "Claude Code",
  cursor: "Cursor",
  vscode: "VS Code",
};

function Row({ found, checked, onToggle }: { found: Found; checked: boolean; onToggle: () => void }) {
  const { t } = useTranslation();
  const { name, new_name, present, folder } = found;
  const facts = [
    found.apps.map((app) => APPS[app]).join(", "),
    folder && t("mcp.ofProject", { folder }),
    present ? t("mcp.present") : new_name !== name && t("mcp.renamed", { name: new_name }),
    !present && found.disabled && t("mcp.off"),
  ];
  return (
    <li className="px-3 py-2" title={found.file}>
      <Checkbox checked={checked} disabled={present} onChange={onToggle}>
        <span className="ms-1 min-w-0">
          <span className="me-2 font-medium">{name}</span>
          <span className="text-soft text-xs">{facts.filter(Boolean).join(" · ")}</span>
          <span className="line-clamp-2 font-mono text-faint text-xs">{address(found.definition)}</span>
        </span>
      </Checkbox>
    </li>
  );
}

export function ImportDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const query = useQuery({
    queryKey: ["mcp", "import"],
    queryFn: () => body(api.GET("/api/mcp/servers/import")),
    gcTime: 0,
  });
  const [left, setLeft] = useState<string[]>([]);
  const fresh = query.data?.found.filter(({ present }) => !present).map(({ key }) => key) ?? [];
  const keys = fresh.filter((key) => !left.includes(key));

  async function bring() {
    if (keys.length === 0) return;
    await api.POST("/api/mcp/servers/import", { body: { keys } }).catch(async (error) => {
      await query.refetch();
      throw error;
    });
  }

  return (
    <FormDialog
      title={t("mcp.importTitle")}
      confirm={t("mcp.importChosen", { total: keys.length })}
      act={bring}
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ found, faults }) => (
          <>
            <p className="text-soft">{t(found.length > 0 ? "mcp.importLead" : "mcp.nothingFound")}</p>
            {fresh.length > 1 && (
              <Checkbox
                className="ms-3.25 gap-3"
                checked={keys.length === fresh.length}
                onChange={({ target }) => setLeft(target.checked ? [] : fresh)}
              >
                {t("mcp.all")}
              </Checkbox>
            )}
            <ul className="divide-y rounded-lg border empty:hidden">
              {found.map((one) => (
                <Row
                  key={one.key}
                  found={one}
                  checked={keys.includes(one.key)}
                  onToggle={() =>
                    setLeft(
                      left.includes(one.key) ? left.filter((key) => key !== one.key) : [...left, one.key],
                    )
                  }
                />
              ))}
            </ul>
            <Faults faults={faults} />
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
