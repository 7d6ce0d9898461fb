import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { useSaveSafety } from "./queries";

interface Props {
  read: (form: FormData) => Schemas["SafetySettings"];
  children: ReactNode;
}

/** Saves the part of the settings that `read` takes from its fields. */
export function SafetyForm({ read, children }: Props) {
  const { t } = useTranslation();
  const save = useSaveSafety();
  return (
    <form
      className="flex flex-col gap-4"
      onChange={() => save.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(read(new FormData(event.currentTarget)));
      }}
    >
      {children}
      <div className="flex items-center gap-3">
        <Button type="submit" busy={save.isPending}>
          {t("common.save")}
        </Button>
        <p role="status" className="flex items-center gap-1.5 text-good text-sm">
          {save.isSuccess && <Check />}
          {save.isSuccess && t("common.saved")}
        </p>
      </div>
      <ProblemNotice error={save.error} />
    </form>
  );
}
