import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { Button } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { about, type Server } from "./servers";

const KEYS = ["command", "args", "cwd", "env", "env_file", "url", "transport", "headers", "oauth"] as const;

/** What would hide or reorder text is spelled out, and one value cannot pass for two. */
function visible(text: string): string {
  const spelled = text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (one) => `\\u{${one.codePointAt(0)?.toString(16)}}`);
  return /^$|\s/.test(spelled) ? `"${spelled}"` : spelled;
}

function lines(value: unknown): string[] {
  if (Array.isArray(value)) return value.map((one) => visible(String(one)));
  if (typeof value !== "object") return value ? [visible(String(value))] : [];
  return Object.entries(value ?? {})
    .filter(([, one]) => typeof one === "string" || lines(one).length > 0)
    .map(([name, one]) => `${visible(name)} = ${visible(String(one))}`);
}

/** All of a workspace's entry, never cut short. */
export function Approval({ server, onDecline }: { server: Server; onDecline: () => void }) {
  const { t } = useTranslation();
  const { id, digest, definition, file } = server;
  const approving = useMutation({
    mutationFn: () => api.POST("/api/mcp/servers/{id}/approve", { params: about(id), body: { digest } }),
  });
  const rows = KEYS.map((key) => [key, lines(definition[key]).join("\n")] as const).filter(
    ([, text]) => text,
  );
  return (
    <>
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 rounded-lg border bg-sunken px-3 py-2 text-xs">
        {[["file", file] as const, ...rows].map(([key, text]) => (
          <div key={key} className="contents">
            <dt className="text-faint">{t(`mcp.${key}`)}</dt>
            <dd className="wrap-anywhere whitespace-pre-wrap font-mono">{text}</dd>
          </div>
        ))}
      </dl>
      <Caution>{t(definition.command ? "mcp.programCaution" : "mcp.remoteCaution")}</Caution>
      <ProblemNotice error={approving.error} />
      <div className="flex flex-wrap gap-2">
        <Button look="primary" busy={approving.isPending} onClick={() => approving.mutate()}>
          {t("mcp.approve")}
        </Button>
        <Button onClick={onDecline}>{t("mcp.decline")}</Button>
      </div>
    </>
  );
}
