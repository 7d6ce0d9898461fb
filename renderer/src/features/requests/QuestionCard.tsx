import { MessageCircleQuestionMark } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import type { RequestCardProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { Checkbox, Field, Input, Select } from "../../ui/Field";
import { Markdown } from "../../ui/markdown/Markdown";
import { useAnswering } from "./answering";
import { RequestCard } from "./RequestCard";

type FormField = Schemas["FormField"];

function Control({ field: { name, label, type, choices } }: { field: FormField }) {
  if (type === "boolean") {
    return (
      <Checkbox name={name} className="col-span-full">
        {label || name}
      </Checkbox>
    );
  }
  return (
    <Field label={label || name}>
      {(control) =>
        choices.length > 0 ? (
          <Select {...control} name={name}>
            <option value="">—</option>
            {[...new Set(choices)].map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </Select>
        ) : (
          <Input {...control} name={name} type={type} step="any" />
        )
      }
    </Field>
  );
}

function readValues(fields: FormField[], form: FormData): Record<string, boolean | number | string> {
  const values: ReturnType<typeof readValues> = {};
  for (const { name, type } of fields) {
    const text = String(form.get(name) ?? "").trim();
    if (type === "boolean") values[name] = form.has(name);
    else if (text) values[name] = type === "number" && Number.isFinite(Number(text)) ? Number(text) : text;
  }
  return values;
}

export function QuestionCard({ id, request: { question, choices, fields } }: RequestCardProps<"question">) {
  const { t } = useTranslation();
  const [text, setText] = useState("");
  const answering = useAnswering(id);
  const { answer } = answering;
  const hasForm = fields.length > 0;
  const prompt = hasForm ? "anythingElse" : choices.length > 0 ? "ownAnswer" : "answer";
  return (
    <RequestCard icon={MessageCircleQuestionMark} title={t("requests.question")} answering={answering}>
      <Markdown text={question} />
      <form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          answer({
            accept: true,
            text: text.trim(),
            values: readValues(fields, new FormData(event.currentTarget)),
          });
        }}
      >
        {choices.length > 0 && (
          <div className="flex flex-col gap-1.5">
            {[...new Set(choices)].map((choice) => (
              <button
                key={choice}
                type="button"
                aria-pressed={hasForm ? text === choice : undefined}
                onClick={() => (hasForm ? setText(choice) : answer({ accept: true, text: choice }))}
                className="wrap-break-word rounded-lg border bg-sunken px-2.5 py-1.5 text-start text-sm hover:border-accent hover:bg-accent-wash aria-pressed:border-accent aria-pressed:bg-accent-wash"
              >
                {choice}
              </button>
            ))}
          </div>
        )}
        {hasForm && (
          <div className="grid gap-3 sm:grid-cols-2">
            {fields.map((field) => (
              <Control key={field.name} field={field} />
            ))}
          </div>
        )}
        <div className="flex gap-2 max-sm:flex-wrap">
          <Input
            aria-label={t("requests.answer")}
            placeholder={t(`requests.${prompt}`)}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
          <Button look="primary" type="submit" disabled={!hasForm && !text.trim()}>
            {t("requests.submit")}
          </Button>
          <Button onClick={() => answer({ accept: false })}>{t("requests.skip")}</Button>
        </div>
      </form>
    </RequestCard>
  );
}
