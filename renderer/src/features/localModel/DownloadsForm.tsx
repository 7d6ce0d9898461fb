import { useQuery } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { queryClient } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Field, Input, Select } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { downloadsQuery, useChange } from "./queries";

const SITES = [
  { name: "huggingface", site: "Hugging Face", usual: "https://huggingface.co" },
  { name: "modelscope", site: "ModelScope", usual: "https://www.modelscope.cn" },
  { name: "github", site: "GitHub", usual: "https://github.com" },
] as const;

async function save(form: FormData): Promise<void> {
  const given: Schemas["DownloadSettings"] = Object.fromEntries([...form].filter(([, value]) => value));
  queryClient.setQueryData(downloadsQuery.queryKey, await body(api.PUT("/api/downloads", { body: given })));
}

export function DownloadsForm() {
  const { t } = useTranslation();
  const change = useChange();
  return (
    <Loaded query={useQuery(downloadsQuery)}>
      {(saved) => (
        <form
          className="flex flex-col gap-4"
          onChange={() => change.reset()}
          onSubmit={(event) => {
            event.preventDefault();
            const form = new FormData(event.currentTarget);
            change.mutate(() => save(form));
          }}
        >
          <div key={JSON.stringify(saved)} className="grid gap-4 sm:grid-cols-2">
            <Field label={t("downloads.hub")}>
              {(control) => (
                <Select {...control} name="hub" defaultValue={saved.hub ?? ""}>
                  <option value="">{t("downloads.either")}</option>
                  {SITES.filter(({ name }) => name !== "github").map(({ name, site }) => (
                    <option key={name} value={name}>
                      {t("downloads.only", { site })}
                    </option>
                  ))}
                </Select>
              )}
            </Field>
            {SITES.map(({ name, site, usual }) => (
              <Field
                key={name}
                label={t("downloads.mirror", { site })}
                hint={name === "huggingface" ? t("downloads.variable") : undefined}
              >
                {(control) => (
                  <Input {...control} name={name} defaultValue={saved[name] ?? ""} placeholder={usual} />
                )}
              </Field>
            ))}
          </div>
          <Field key={saved.llama_server} label={t("downloads.program")} hint={t("downloads.programHint")}>
            {(control) => <Input {...control} name="llama_server" defaultValue={saved.llama_server ?? ""} />}
          </Field>
          <div className="flex items-center gap-3">
            <Button type="submit" busy={change.isPending}>
              {t("common.save")}
            </Button>
            <p role="status" className="flex items-center gap-1.5 text-good text-sm">
              {change.isSuccess && <Check />}
              {change.isSuccess && t("common.saved")}
            </p>
          </div>
          <ProblemNotice error={change.error} />
        </form>
      )}
    </Loaded>
  );
}
