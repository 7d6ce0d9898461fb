import { useMutation, useQuery } from "@tanstack/react-query";
import { ChevronDown, Eye, Hand, type LucideIcon, Play, Zap } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { setupQuery } from "../../api/queries";
import type { Mode } from "../../api/types";
import type { ComposerControlProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { Menu, MenuItem } from "../../ui/Menu";

const ICONS: Record<Mode, LucideIcon> = { plan: Eye, ask: Hand, execute: Play, auto: Zap };

export function ModePicker({ options, conversation, onChange, onError }: ComposerControlProps) {
  const { t } = useTranslation();
  const setup = useQuery(setupQuery).data;
  const current = options.mode ?? setup?.mode;
  const switchRun = useMutation({
    mutationFn: ({ id, mode }: { id: string; mode: Mode }) =>
      api.PUT("/api/conversations/{id}/mode", { params: { path: { id } }, body: { mode } }),
    onMutate: () => onError(null),
    // From here on the log says which mode it is.
    onSuccess: () => onChange({ mode: undefined }),
    onError,
  });
  if (!current) return null;
  const underWay = conversation?.status === "running" || conversation?.status === "waiting";
  const Icon = ICONS[current];
  const name = t(`modes.${current}`);
  return (
    <Menu
      trigger={
        <Button look="quiet" aria-label={t("modes.label", { mode: name })} className="shrink-0">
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
          onSelect={() => (underWay ? switchRun.mutate({ id: conversation.id, mode }) : onChange({ mode }))}
        />
      ))}
    </Menu>
  );
}
