import { Plus, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "../../ui/Button";
import { Input } from "../../ui/Field";

export interface Pair {
  key: number;
  name: string;
  value: string;
}

const SECRET = /key|token|secret|pass|auth|cookie/i;

export function toPairs(values: Record<string, string> = {}): Pair[] {
  return Object.entries(values).map(([name, value], key) => ({ key, name, value }));
}

export function fromPairs(pairs: Pair[]): Record<string, string> {
  return Object.fromEntries(pairs.map(({ name, value }) => [name.trim(), value]).filter(([name]) => name));
}

interface Props {
  label: string;
  add: string;
  pairs: Pair[];
  onChange: (pairs: Pair[]) => void;
}

/** Variables or headers. */
export function Pairs({ label, add, pairs, onChange }: Props) {
  const { t } = useTranslation();
  const edit = (key: number, change: Partial<Pair>) =>
    onChange(pairs.map((pair) => (pair.key === key ? { ...pair, ...change } : pair)));
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1 font-medium text-sm">{label}</legend>
      {pairs.map(({ key, name, value }) => (
        <div key={key} className="flex gap-1.5">
          <Input
            aria-label={t("mcp.key")}
            placeholder={t("mcp.key")}
            required={value !== ""}
            value={name}
            onChange={({ target }) => edit(key, { name: target.value })}
          />
          <Input
            aria-label={t("mcp.value")}
            placeholder={t("mcp.value")}
            type={SECRET.test(name) && !value.includes("${") ? "password" : "text"}
            value={value}
            onChange={({ target }) => edit(key, { value: target.value })}
          />
          <IconButton
            icon={X}
            label={t("mcp.removeRow")}
            onClick={() => onChange(pairs.filter((pair) => pair.key !== key))}
          />
        </div>
      ))}
      <Button
        look="quiet"
        className="-ms-2 self-start"
        onClick={() => onChange([...pairs, { key: (pairs.at(-1)?.key ?? 0) + 1, name: "", value: "" }])}
      >
        <Plus />
        {add}
      </Button>
    </fieldset>
  );
}
