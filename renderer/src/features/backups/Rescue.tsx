import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { desktop } from "../../api/desktop";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";

export function Rescue() {
  const { t } = useTranslation();
  const restore = useMutation({
    async mutationFn() {
      const refusal = await desktop?.restoreBackup();
      if (refusal) throw new Error(refusal);
    },
  });
  return (
    <div className="mt-6 flex flex-col gap-3 border-t pt-6">
      <div className="flex items-center justify-between gap-3">
        <p className="text-sm text-soft">{t("data.rescueLead")}</p>
        <Button busy={restore.isPending} onClick={() => restore.mutate()}>
          {t("data.chooseFile")}
        </Button>
      </div>
      <ProblemNotice error={restore.error} />
    </div>
  );
}
