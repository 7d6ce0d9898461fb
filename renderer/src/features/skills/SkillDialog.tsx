import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";
import { Button } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { Confirm } from "../../ui/Confirm";
import { Field } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Files } from "./Files";
import { useLeaving } from "./leaving";
import { changing, type Skill, which } from "./queries";
import { Sheet, TextArea } from "./Sheet";

interface Props {
  skill: Skill;
  folder: string;
  onClose: () => void;
}

export function SkillDialog({ skill, folder, onClose }: Props) {
  const { t } = useTranslation();
  const say = useWords();
  const params = which(skill, folder);
  const [edit, setEdit] = useState<Schemas["SkillEdit"]>();
  const [confirming, setConfirming] = useState(false);
  const detail = useQuery({
    queryKey: ["skill", params],
    queryFn: () => body(api.GET("/api/skills/{name}", { params })),
    gcTime: 0,
  });
  const acting = useMutation({ mutationFn: changing, onSuccess: onClose });
  const { leave, question } = useLeaving(edit !== undefined && edit.text !== detail.data?.text, onClose);
  const read = (file: string) =>
    body(api.GET("/api/skills/{name}/file", { params: { ...params, query: { ...params.query, file } } }));
  const submit = () => {
    if (edit) acting.mutate(api.PUT("/api/skills/{name}", { params, body: edit }));
    else if (detail.data) setEdit({ text: detail.data.text, version: detail.data.version });
  };
  const buttons = (
    <>
      {skill.place === "user" && !edit && (
        <Button className="me-auto" onClick={() => setConfirming(true)}>
          {t("skills.remove")}
        </Button>
      )}
      {edit && <Button onClick={leave}>{t("common.cancel")}</Button>}
      <Button type="submit" look="primary" disabled={!detail.data} busy={acting.isPending}>
        {t(edit ? "common.save" : "skills.edit")}
      </Button>
    </>
  );
  return (
    <Sheet title={skill.name} buttons={buttons} onSubmit={submit} onClose={leave}>
      {skill.fault ? (
        <Caution>{say(skill.fault)}</Caution>
      ) : (
        <p className="text-soft">{say(skill.description)}</p>
      )}
      {skill.place !== "built_in" && <p className="text-faint text-xs">{skill.path}</p>}
      {edit ? (
        <Field label={t("skills.text")} hint={skill.place === "built_in" ? t("skills.copyHint") : undefined}>
          {(control) => (
            <TextArea
              {...control}
              autoFocus
              spellCheck={false}
              className="h-[min(24rem,50dvh)] font-mono text-xs"
              value={edit.text}
              onChange={(event) => setEdit({ ...edit, text: event.target.value })}
            />
          )}
        </Field>
      ) : (
        <Loaded query={detail}>{({ files }) => <Files of={skill.path} files={files} read={read} />}</Loaded>
      )}
      <ProblemNotice error={acting.error} />
      {question}
      {confirming && (
        <Confirm
          title={t("skills.removeTitle", { name: skill.name })}
          lead={t("skills.removeLead")}
          confirm={t("skills.remove")}
          onConfirm={() => acting.mutate(api.DELETE("/api/skills/{name}", { params }))}
          onClose={() => setConfirming(false)}
        />
      )}
    </Sheet>
  );
}
