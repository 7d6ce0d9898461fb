import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { Button } from "../../ui/Button";
import { Checkbox } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { FolderField } from "../projects/FolderField";
import { InstallDialog, type Offered } from "./InstallDialog";

export async function offer(source: string, link: boolean): Promise<Offered> {
  const preview = await body(api.POST("/api/plugins/preview", { body: { source } }));
  return { preview, link: link ? source : undefined };
}

async function offerZip(file: File): Promise<Offered> {
  const headers = { "Content-Type": "application/zip" };
  return {
    preview: await body(
      api.POST("/api/plugins/preview/zip", { body: "", bodySerializer: () => file, headers }),
    ),
  };
}

export function AddForm() {
  const { t } = useTranslation();
  const [source, setSource] = useState("");
  const [link, setLink] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const look = useMutation({ mutationFn: (file?: File) => (file ? offerZip(file) : offer(source, link)) });
  return (
    <>
      <form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          look.mutate(undefined);
        }}
      >
        <FolderField
          label={t("plugins.source")}
          hint={t("plugins.sourceHint")}
          value={source}
          onChange={setSource}
        />
        <Checkbox checked={link} onChange={(event) => setLink(event.target.checked)}>
          {t("plugins.develop")}
        </Checkbox>
        <ProblemNotice error={look.error} />
        <div className="flex flex-wrap gap-2">
          <Button type="submit" look="primary" busy={look.isPending}>
            {t("plugins.look")}
          </Button>
          <Button disabled={look.isPending} onClick={() => picker.current?.click()}>
            {t("plugins.chooseZip")}
          </Button>
          <input
            ref={picker}
            hidden
            type="file"
            accept=".zip"
            onChange={({ target }) => {
              if (target.files?.[0]) look.mutate(target.files[0]);
              target.value = "";
            }}
          />
        </div>
      </form>
      {look.data && <InstallDialog {...look.data} onClose={look.reset} onDone={() => setSource("")} />}
    </>
  );
}
