import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { NumberField } from "./NumberField";
import { SafetyForm } from "./SafetyForm";

export function UndoForm({ saved }: { saved: Schemas["UndoSettings"] }) {
  const { t } = useTranslation();
  return (
    <SafetyForm
      read={(form) => ({
        undo: { quota_mb: Number(form.get("quota")), keep_days: Number(form.get("days")) },
      })}
    >
      <div key={JSON.stringify(saved)} className="grid gap-4 sm:grid-cols-2">
        <NumberField label={t("safety.quota")} name="quota" min={1} defaultValue={saved.quota_mb} />
        <NumberField label={t("safety.days")} name="days" min={1} defaultValue={saved.keep_days} />
      </div>
    </SafetyForm>
  );
}
