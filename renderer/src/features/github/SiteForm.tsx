import { Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Field, Input } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { useChange } from "./queries";

export function SiteForm({ saved }: { saved: Schemas["GitHubSettings"] }) {
  const { t } = useTranslation();
  const change = useChange();
  return (
    <details>
      <summary className="w-fit cursor-pointer text-sm text-soft hover:text-ink">{t("github.more")}</summary>
      <form
        className="mt-3 flex flex-col gap-4"
        onChange={() => change.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          const body = { url: String(form.get("url")), client_id: String(form.get("client_id")) };
          change.mutate(() => api.PUT("/api/github/settings", { body }));
        }}
      >
        <div key={JSON.stringify(saved)} className="grid gap-4 sm:grid-cols-2">
          <Field label={t("github.address")} hint={t("github.addressHint")}>
            {(control) => <Input {...control} name="url" defaultValue={saved.url} />}
          </Field>
          <Field label={t("github.clientId")} hint={t("github.clientIdHint")}>
            {(control) => <Input {...control} name="client_id" defaultValue={saved.client_id ?? ""} />}
          </Field>
        </div>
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
    </details>
  );
}
