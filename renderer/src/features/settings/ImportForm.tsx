import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Check, Upload } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Field, Input } from "../../ui/Field";
import { Loading } from "../../ui/Loading";
import { Modal } from "../../ui/Modal";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Segments } from "../../ui/Segments";
import { ChangeList } from "./ChangeList";
import { noteSettings } from "./queries";

/** Enough for the backend to see that a file is too large. */
const MOST_BYTES = 4_000_004;

function ImportDialog({ file, onClose }: { file: File; onClose: (imported: boolean) => void }) {
  const { t } = useTranslation();
  const [how, setHow] = useState<NonNullable<Schemas["ImportRequest"]["how"]>>("merge");
  const [passphrase, setPassphrase] = useState<string | null>(null);
  const ask = async (confirm?: string) => {
    const text = await file.slice(0, MOST_BYTES).text();
    return body(api.POST("/api/settings/import", { body: { text, how, passphrase, confirm } }));
  };
  const preview = useQuery({
    queryKey: ["import", how, passphrase],
    queryFn: () => ask(),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const apply = useMutation({
    async mutationFn(digest: string) {
      await ask(digest);
      noteSettings(await body(api.GET("/api/settings")));
    },
    onSuccess: () => onClose(true),
    onError: () => preview.refetch(),
  });
  const { data } = preview;
  return (
    <Modal title={t("backup.importNamed", { name: file.name })} onClose={() => onClose(false)}>
      <div className="flex flex-col gap-4 overflow-y-auto px-4 pt-1 text-sm">
        <div>
          <Segments
            label={t("backup.how")}
            value={how}
            options={(["merge", "replace"] as const).map((value) => ({ value, label: t(`backup.${value}`) }))}
            onChange={setHow}
          />
          <p className="mt-1 text-faint text-xs">{t(`backup.${how}Hint`)}</p>
        </div>
        {(data?.locked || (passphrase !== null && preview.error)) && (
          <form
            onSubmit={(event) => {
              event.preventDefault();
              setPassphrase(String(new FormData(event.currentTarget).get("passphrase")));
            }}
          >
            <Field label={t("backup.passphrase")} hint={t("backup.locked")}>
              {(control) => (
                <div className="flex gap-2">
                  <Input {...control} name="passphrase" type="password" />
                  <Button type="submit" busy={preview.isFetching}>
                    {t("backup.unlock")}
                  </Button>
                </div>
              )}
            </Field>
          </form>
        )}
        {preview.isPending && <Loading />}
        {data && <ChangeList changes={data.changes} />}
        {!!data?.secrets.length && (
          <p className="wrap-anywhere text-soft">{t("backup.secrets", { names: data.secrets.join(", ") })}</p>
        )}
        <ProblemNotice error={preview.error ?? apply.error} />
      </div>
      <div className="flex justify-end gap-2 p-4">
        <Button onClick={() => onClose(false)}>{t("common.cancel")}</Button>
        <Button
          look="primary"
          busy={apply.isPending}
          disabled={preview.isFetching || preview.isError || !(data?.changes.length || data?.secrets.length)}
          onClick={() => data && apply.mutate(data.digest)}
        >
          {t("backup.import")}
        </Button>
      </div>
    </Modal>
  );
}

export function ImportForm() {
  const { t } = useTranslation();
  const picker = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState<File>();
  const [imported, setImported] = useState(false);
  return (
    <div className="flex items-center gap-3">
      <input
        ref={picker}
        hidden
        type="file"
        accept=".toml"
        onChange={({ target }) => {
          setImported(false);
          setFile(target.files?.[0]);
          target.value = "";
        }}
      />
      <Button onClick={() => picker.current?.click()}>
        <Upload />
        {t("backup.chooseFile")}
      </Button>
      <p role="status" className="flex items-center gap-1.5 text-good text-sm">
        {imported && <Check />}
        {imported && t("backup.imported")}
      </p>
      {file && (
        <ImportDialog
          file={file}
          onClose={(done) => {
            setImported(done);
            setFile(undefined);
          }}
        />
      )}
    </div>
  );
}
