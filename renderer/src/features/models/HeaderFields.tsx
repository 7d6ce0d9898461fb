import { Plus, X } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "../../ui/Button";
import { Input } from "../../ui/Field";

/** Gives its form the fields `header` and `headerValue`. A saved value is never shown, and stays if left empty. */
export function HeaderFields({ saved }: { saved: string[] }) {
  const { t } = useTranslation();
  const [rows, setRows] = useState(() => saved.map((name, key) => ({ name, key })));
  const nextKey = useRef(saved.length);
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1 font-medium text-sm">{t("models.headers")}</legend>
      {rows.map(({ name, key }) => (
        <div key={key} className="flex gap-2">
          <Input
            name="header"
            aria-label={t("models.headerName")}
            required
            readOnly={!!name}
            pattern="[\w.\-]+"
            placeholder="X-Team"
            defaultValue={name}
          />
          <Input
            name="headerValue"
            aria-label={t("models.headerValue")}
            type="password"
            required={!name}
            pattern="[ -~]*"
            placeholder={name ? "••••••••••••" : t("models.headerValue")}
          />
          <IconButton
            icon={X}
            label={t("models.removeHeader")}
            onClick={() => setRows(rows.filter((row) => row.key !== key))}
          />
        </div>
      ))}
      <div className="flex items-center gap-3">
        <Button onClick={() => setRows([...rows, { name: "", key: nextKey.current++ }])}>
          <Plus />
          {t("models.addHeader")}
        </Button>
        <p className="text-faint text-xs">{t("models.headersHint")}</p>
      </div>
    </fieldset>
  );
}
