import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Field, Select } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { Scrollable } from "../../ui/Scrollable";

interface Props {
  /** Tells these files from others of the same names. */
  of: string;
  files: Schemas["SkillFile"][];
  read: (file: string) => Promise<Schemas["SkillFileText"]>;
}

/** As source, since rendering would hide comments that the model still reads. */
export function Files({ of, files, read }: Props) {
  const { t } = useTranslation();
  const [file, setFile] = useState(files[0]?.path ?? "");
  const query = useQuery({ queryKey: ["skillFile", of, file], queryFn: () => read(file), gcTime: 0 });
  return (
    <div className="flex flex-col gap-2">
      <Field label={t("skills.files", { number: files.length })}>
        {(control) => (
          <Select {...control} value={file} onChange={(event) => setFile(event.target.value)}>
            {files.map(({ path, size }) => (
              <option key={path} value={path}>
                {path} · {Math.ceil(size / 1000)} KB
              </option>
            ))}
          </Select>
        )}
      </Field>
      <Scrollable key={file} className="flex h-[min(20rem,40dvh)] flex-col rounded-lg border bg-sunken p-3">
        <Loaded query={query}>
          {({ text, cut }) => (
            <>
              {text !== null && <pre className="wrap-anywhere whitespace-pre-wrap text-xs">{text}</pre>}
              {(text === null || cut) && (
                <p className="text-sm text-soft">{t(text === null ? "skills.notText" : "skills.cut")}</p>
              )}
            </>
          )}
        </Loaded>
      </Scrollable>
    </div>
  );
}
