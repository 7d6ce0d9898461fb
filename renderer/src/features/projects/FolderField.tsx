import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { Field, Input } from "../../ui/Field";
import { useFolderChoice } from "../workspace/useFolderChoice";

interface Props {
  label: string;
  hint?: string;
  value: string;
  onChange: (path: string) => void;
}

export function FolderField({ label, hint, value, onChange }: Props) {
  const { t } = useTranslation();
  const { browse, browser } = useFolderChoice(undefined, onChange);
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <div className="flex gap-2">
          <Input {...control} required value={value} onChange={(event) => onChange(event.target.value)} />
          <Button onClick={browse}>{t("projects.browse")}</Button>
          {browser}
        </div>
      )}
    </Field>
  );
}
