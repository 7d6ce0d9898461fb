import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { Field, Input, Select } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { PROGRAM, pull, useChange } from "./queries";

const KINDS = {
  fromHub: { example: "owner/repo/model.gguf", add: (text: string) => pull(text) },
  fromFile: { example: "~/Downloads/model.gguf", add: (text: string) => pull("", text) },
  fromArchive: { example: "~/Downloads/llama-bin.zip", add: (text: string) => pull(PROGRAM, text) },
};
type Kind = keyof typeof KINDS;

export function AddForm() {
  const { t } = useTranslation();
  const [kind, setKind] = useState<Kind>("fromHub");
  const [text, setText] = useState("");
  const change = useChange();
  return (
    <form
      className="flex flex-col gap-2"
      onChange={() => change.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(() => KINDS[kind].add(text), { onSuccess: () => setText("") });
      }}
    >
      <div className="grid gap-x-2 gap-y-4 sm:grid-cols-[10.5rem_1fr]">
        <Field label={t("localModel.addFrom")}>
          {(control) => (
            <Select {...control} value={kind} onChange={(event) => setKind(event.target.value as Kind)}>
              {(Object.keys(KINDS) as Kind[]).map((one) => (
                <option key={one} value={one}>
                  {t(`localModel.${one}`)}
                </option>
              ))}
            </Select>
          )}
        </Field>
        <Field label={t(kind === "fromHub" ? "localModel.hubFile" : "localModel.path")}>
          {(control) => (
            <div className="flex gap-2">
              <Input
                {...control}
                value={text}
                placeholder={KINDS[kind].example}
                onChange={(event) => setText(event.target.value)}
              />
              <Button type="submit" disabled={!text.trim()} busy={change.isPending}>
                {t("localModel.add")}
              </Button>
            </div>
          )}
        </Field>
      </div>
      <ProblemNotice error={change.error} />
    </form>
  );
}
