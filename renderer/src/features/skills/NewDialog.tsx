import { useMutation } from "@tanstack/react-query";
import { type ChangeEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { Button } from "../../ui/Button";
import { Field, Input } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { useLeaving } from "./leaving";
import { changing } from "./queries";
import { Sheet, TextArea } from "./Sheet";

const LINES = [
  { field: "name", maxLength: 64, required: true },
  { field: "description", maxLength: 1024, required: true },
  { field: "triggers", maxLength: 1024, required: false },
] as const;

export function NewDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const [skill, setSkill] = useState({ name: "", description: "", triggers: "", instructions: "" });
  const creating = useMutation({
    mutationFn: () => changing(api.POST("/api/skills", { body: skill })),
    onSuccess: onClose,
  });
  const { leave, question } = useLeaving(Object.values(skill).some(Boolean), onClose);
  const bound = (field: keyof typeof skill) => ({
    value: skill[field],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      setSkill({ ...skill, [field]: target.value }),
  });
  const buttons = (
    <>
      <Button onClick={leave}>{t("common.cancel")}</Button>
      <Button type="submit" look="primary" busy={creating.isPending}>
        {t("skills.create")}
      </Button>
    </>
  );
  return (
    <Sheet title={t("skills.new")} buttons={buttons} onSubmit={creating.mutate} onClose={leave}>
      {LINES.map(({ field, ...limits }) => (
        <Field key={field} label={t(`skillFields.${field}`)} hint={t(`skillFields.${field}Hint`)}>
          {(control) => <Input {...control} {...limits} {...bound(field)} />}
        </Field>
      ))}
      <Field label={t("skillFields.instructions")}>
        {(control) => <TextArea {...control} required rows={9} {...bound("instructions")} />}
      </Field>
      <ProblemNotice error={creating.error} />
      {question}
    </Sheet>
  );
}
