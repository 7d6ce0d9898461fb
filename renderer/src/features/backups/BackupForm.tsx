import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { Button } from "../../ui/Button";
import { Checkbox, Field, Input } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { refreshBackups } from "./requests";

export function BackupForm() {
  const { t } = useTranslation();
  const [secrets, setSecrets] = useState(false);
  const make = useMutation({
    mutationFn: (passphrase: string | null) => api.POST("/api/backups", { body: { passphrase } }),
    onSuccess: refreshBackups,
    gcTime: 0,
  });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        make.mutate(secrets ? String(new FormData(event.currentTarget).get("passphrase")) : null);
      }}
    >
      <div>
        <Checkbox checked={secrets} onChange={({ target }) => setSecrets(target.checked)}>
          {t("data.withSecrets")}
        </Checkbox>
        <p className="mt-1 text-faint text-xs">{t("data.withoutSecrets")}</p>
      </div>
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
      <div className="flex flex-wrap items-center gap-3">
        <Button type="submit" look="primary" busy={make.isPending}>
          {t("data.backUpNow")}
        </Button>
        <p role="status" className="flex items-center gap-1.5 text-good text-sm">
          {make.isSuccess && <Check />}
          {make.isSuccess && t("data.made")}
        </p>
      </div>
      <ProblemNotice error={make.error} />
    </form>
  );
}
