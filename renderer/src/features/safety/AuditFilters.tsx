import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { conversationsQuery } from "../../api/queries";
import { Field, Input, Select } from "../../ui/Field";
import { type AuditFilter, DECISIONS, KINDS, readFilter } from "./auditFilter";

export function AuditFilters({ onChange }: { onChange: (filter: AuditFilter) => void }) {
  const { t } = useTranslation();
  const conversations = useQuery(conversationsQuery).data ?? [];
  const choices = {
    decision: DECISIONS.map((value) => [value, t(`audit.${value}`)]),
    kind: KINDS.map((value) => [value, t(`effects.${value}`)]),
    conversation: conversations.map(({ id, title }) => [id, title || t("conversation.untitled")]),
  };
  return (
    <form
      className="grid grid-cols-2 gap-3 px-5 py-4 lg:grid-cols-5"
      onChange={(event) => onChange(readFilter(new FormData(event.currentTarget)))}
      onSubmit={(event) => event.preventDefault()}
    >
      <Field label={t("audit.search")}>{(control) => <Input {...control} type="search" name="text" />}</Field>
      {(["decision", "kind", "conversation"] as const).map((name) => (
        <Field key={name} label={t(`audit.${name}`)}>
          {(control) => (
            <Select {...control} name={name}>
              <option value="">{t("audit.any")}</option>
              {choices[name].map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </Select>
          )}
        </Field>
      ))}
      <Field label={t("audit.since")}>
        {(control) => <Input {...control} type="date" name="since" max="9999-12-31" />}
      </Field>
    </form>
  );
}
