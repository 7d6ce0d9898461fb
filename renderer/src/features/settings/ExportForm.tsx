import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { Button } from "../../ui/Button";
import { Checkbox, Field, Input } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";

async function download(passphrase: string | null): Promise<void> {
  const { text } = await body(api.POST("/api/settings/export", { body: { passphrase } }));
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: "deskhand-settings.toml" }).click();
  URL.revokeObjectURL(href);
}

export function ExportForm() {
  const { t } = useTranslation();
  const [secrets, setSecrets] = useState(false);
  const save = useMutation({ mutationFn: download, gcTime: 0 });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(secrets ? String(new FormData(event.currentTarget).get("passphrase")) : null);
      }}
    >
      <Checkbox checked={secrets} onChange={({ target }) => setSecrets(target.checked)}>
        {t("backup.withSecrets")}
      </Checkbox>
      {secrets && (
        <Field label={t("backup.passphrase")} hint={t("backup.passphraseHint")}>
          {(control) => (
            <Input
              {...control}
              name="passphrase"
              type="password"
              autoComplete="new-password"
              required
              minLength={8}
            />
          )}
        </Field>
      )}
      <Button type="submit" className="self-start" busy={save.isPending}>
        {!save.isPending && <Download />}
        {t("backup.exportFile")}
      </Button>
      <ProblemNotice error={save.error} />
    </form>
  );
}
