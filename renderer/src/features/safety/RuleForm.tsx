import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Field, Input } from "../../ui/Field";
import { Segments } from "../../ui/Segments";

type Rule = Schemas["Rule"];

const KINDS = ["path", "host", "tool", "command"] as const;
const ACTIONS = ["automatic", "ask", "off"] as const;

interface Props {
  initial: Rule;
  busy: boolean;
  onSave: (rule: Rule) => void;
  onCancel: () => void;
}

export function RuleForm({ initial, busy, onSave, onCancel }: Props) {
  const { t } = useTranslation();
  const list = useId();
  const [rule, setRule] = useState(initial);
  const tools = useQuery({ queryKey: ["tools"], queryFn: () => body(api.GET("/api/tools")) }).data;
  const actions = ACTIONS.filter((action) => rule.kind !== "command" || action !== "automatic");
  const action = actions.includes(rule.action) ? rule.action : "ask";
  return (
    <form
      className="flex flex-col gap-4 rounded-lg border bg-sunken p-3"
      onSubmit={(event) => {
        event.preventDefault();
        onSave({ ...rule, action, pattern: rule.pattern.trim(), agent: rule.agent?.trim() || null });
      }}
    >
      <Segments
        label={t("rules.kind")}
        value={rule.kind}
        options={KINDS.map((value) => ({ value, label: t(`rules.${value}`) }))}
        onChange={(kind) => setRule({ ...rule, kind })}
      />
      <Field label={t(`rules.${rule.kind}`)} hint={t(`rules.${rule.kind}Hint`)}>
        {(control) => (
          <Input
            {...control}
            autoFocus
            required
            maxLength={1000}
            list={rule.kind === "tool" ? list : undefined}
            value={rule.pattern}
            onChange={(event) => setRule({ ...rule, pattern: event.target.value })}
          />
        )}
      </Field>
      <datalist id={list}>
        {tools?.map((tool) => (
          <option key={tool} value={tool} />
        ))}
      </datalist>
      <Segments
        label={t("rules.action")}
        value={action}
        options={actions.map((value) => ({ value, label: t(`rules.${value}`) }))}
        onChange={(chosen) => setRule({ ...rule, action: chosen })}
      />
      <Field label={t("rules.agent")} hint={t("rules.agentHint")}>
        {(control) => (
          <Input
            {...control}
            value={rule.agent ?? ""}
            onChange={(event) => setRule({ ...rule, agent: event.target.value })}
          />
        )}
      </Field>
      <div className="flex gap-2">
        <Button look="primary" type="submit" busy={busy}>
          {t("rules.save")}
        </Button>
        <Button onClick={onCancel}>{t("common.cancel")}</Button>
      </div>
    </form>
  );
}
