import { useQuery } from "@tanstack/react-query";
import { ChevronDown, Eye, Hand, type LucideIcon, Play, Zap } from "lucide-react";
import { useTranslation } from "react-i18next";
import { setupQuery } from "../../api/queries";
import type { Mode } from "../../api/types";
import type { ComposerControlProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { Menu, MenuItem } from "../../ui/Menu";

const ICONS: Record<Mode, LucideIcon> = { plan: Eye, ask: Hand, execute: Play, auto: Zap };

export function ModePicker({ options, locked, onChange }: ComposerControlProps) {
  const { t } = useTranslation();
  const setup = useQuery(setupQuery).data;
  const current = options.mode ?? setup?.mode;
  if (!current) return null;
  const Icon = ICONS[current];
  const name = t(`modes.${current}`);
  return (
    <Menu
      trigger={
        <Button
          look="quiet"
          disabled={locked}
          aria-label={t("modes.label", { mode: name })}
          className="shrink-0"
        >
          <Icon className={current === "auto" ? "text-warn" : ""} />
          <span className="max-sm:hidden">{name}</span>
          <ChevronDown className="size-3.5 text-faint max-sm:hidden" />
        </Button>
      }
    >
      {(Object.keys(ICONS) as Mode[]).map((mode) => (
        <MenuItem
          key={mode}
          icon={ICONS[mode]}
          label={t(`modes.${mode}`)}
          detail={t(`modes.${mode}Detail`)}
          checked={mode === current}
          onSelect={() => onChange({ mode })}
        />
      ))}
    </Menu>
  );
}
