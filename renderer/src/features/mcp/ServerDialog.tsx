import { type ComponentProps, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { Field, Input, Select } from "../../ui/Field";
import { FormDialog } from "../../ui/FormDialog";
import { Segments } from "../../ui/Segments";
import { fromPairs, Pairs, toPairs } from "./Pairs";
import { about, type Definition, type Server, tryOut } from "./servers";
import { TextArea } from "./TextArea";

function draftOf(name = "", saved: Definition = {}) {
  return {
    name,
    command: saved.command ?? "",
    args: saved.args?.join("\n") ?? "",
    cwd: saved.cwd ?? "",
    env_file: saved.env_file ?? "",
    url: saved.url ?? "",
    transport: saved.transport ?? "",
    client_id: saved.oauth?.client_id ?? "",
    client_secret: saved.oauth?.client_secret ?? "",
    callback_port: String(saved.oauth?.callback_port || ""),
    scopes: saved.oauth?.scopes?.join(" ") ?? "",
  };
}

type Draft = ReturnType<typeof draftOf>;

function program({ command, args, cwd, env_file }: Draft, saved: Definition): Definition {
  // An argument from a file may be empty or hold a line break, which lines cannot say.
  const untouched = args === saved.args?.join("\n");
  const typed = args.split("\n").map((line) => line.trim());
  return { command: command.trim(), args: untouched ? saved.args : typed.filter(Boolean), cwd, env_file };
}

function remote(draft: Draft, saved: Definition): Definition {
  const oauth = {
    ...saved.oauth,
    client_id: draft.client_id.trim(),
    client_secret: draft.client_secret.trim(),
    callback_port: Number(draft.callback_port),
    scopes: draft.scopes.split(/\s+/).filter(Boolean),
  };
  const given = Object.values(oauth).some((value) => (Array.isArray(value) ? value.length : value));
  const transport = (draft.transport || null) as Definition["transport"];
  return { url: draft.url.trim(), transport, oauth: given ? oauth : null };
}

interface Props {
  server?: Server;
  administrator: boolean;
  onClose: () => void;
}

export function ServerDialog({ server, administrator, onClose }: Props) {
  const { t } = useTranslation();
  const saved = server?.definition ?? {};
  const [kind, setKind] = useState<"program" | "remote">(saved.url || !administrator ? "remote" : "program");
  const [draft, setDraft] = useState(draftOf(server?.name, saved));
  const [env, setEnv] = useState(toPairs(saved.env));
  const [headers, setHeaders] = useState(toPairs(saved.headers));

  async function save() {
    const definition =
      kind === "program"
        ? { ...program(draft, saved), env: fromPairs(env) }
        : { ...remote(draft, saved), headers: fromPairs(headers) };
    const sent = { body: { name: draft.name, definition } };
    const saving = server
      ? api.PUT("/api/mcp/servers/{id}", { params: about(server.id), ...sent })
      : api.POST("/api/mcp/servers", sent);
    tryOut([await body(saving)]);
  }

  const bound = (key: keyof Draft) => ({
    value: draft[key],
    onChange: ({ target }: { target: { value: string } }) => setDraft({ ...draft, [key]: target.value }),
  });
  const input = (key: keyof Draft, more: ComponentProps<"input"> = {}, hint?: string) => (
    <Field label={t(`mcp.${key}`)} hint={hint}>
      {(control) => <Input {...control} {...bound(key)} {...more} />}
    </Field>
  );
  return (
    <FormDialog
      title={server ? t("mcp.editTitle", { name: server.name }) : t("mcp.addTitle")}
      confirm={t("mcp.saveAndTest")}
      act={save}
      onClose={onClose}
    >
      {input("name", { required: true, maxLength: 200 })}
      {administrator && (
        <Segments
          label={t("mcp.kind")}
          value={kind}
          options={(["program", "remote"] as const).map((value) => ({ value, label: t(`mcp.${value}`) }))}
          onChange={setKind}
        />
      )}
      {kind === "program" ? (
        <>
          {input("command", { required: true, placeholder: "npx" }, t("mcp.commandHint"))}
          <Field label={t("mcp.args")} hint={t("mcp.argsHint")}>
            {(control) => <TextArea {...control} {...bound("args")} rows={3} />}
          </Field>
          <Pairs label={t("mcp.env")} add={t("mcp.addVariable")} pairs={env} onChange={setEnv} />
        </>
      ) : (
        <>
          {input("url", { required: true, placeholder: "https://example.com/mcp" }, t("mcp.urlHint"))}
          <Pairs label={t("mcp.headers")} add={t("mcp.addHeader")} pairs={headers} onChange={setHeaders} />
        </>
      )}
      <details>
        <summary className="text-soft">{t("mcp.advanced")}</summary>
        <div className="mt-3 flex flex-col gap-3">
          {kind === "program" ? (
            <>
              {input("cwd")}
              {input("env_file")}
            </>
          ) : (
            <>
              <Field label={t("mcp.transport")}>
                {(control) => (
                  <Select {...control} {...bound("transport")}>
                    <option value="">{t("mcp.detect")}</option>
                    <option value="http">Streamable HTTP</option>
                    <option value="sse">SSE</option>
                  </Select>
                )}
              </Field>
              {input("client_id", {}, t("mcp.clientHint"))}
              {input("client_secret", { type: "password" })}
              {input("callback_port", { type: "number", min: 1, max: 65535 })}
              {input("scopes")}
            </>
          )}
        </div>
      </details>
      <p className="text-faint text-xs">{t("mcp.secretsNote")}</p>
    </FormDialog>
  );
}
