import { useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { Check, ChevronDown } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { setupQuery } from "../../api/queries";
import type { Schemas } from "../../api/types";
import type { ComposerControlProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { splitModel } from "./modelName";

const SHOWN = 100;

/** The models of every provider that is in use. One that cannot list its models adds none. */
function useOfferedModels(setup: Schemas["Setup"]): string[] {
  const providers = setup.providers.filter(
    ({ id, key }) => key !== "none" || id === splitModel(setup.model).provider,
  );
  const list = async ({ id }: Schemas["ProviderInfo"]) => {
    const models = await body(api.POST("/api/setup/models", { body: { provider: id, model: "" } }));
    return models.map((model) => `${id}/${model}`);
  };
  const { data } = useQuery({
    queryKey: ["models", providers],
    queryFn: async () =>
      (await Promise.all(providers.map((provider) => list(provider).catch(() => [])))).flat(),
    staleTime: 60_000,
  });
  return data ?? [];
}

interface ChoicesProps {
  setup: Schemas["Setup"];
  current: string | null;
  onChoose: (model: string) => void;
}

function Choices({ setup, current, onChoose }: ChoicesProps) {
  const { t } = useTranslation();
  const [search, setSearch] = useState("");
  const typed = search.trim();
  const matching = [current, setup.model, ...useOfferedModels(setup)]
    .filter((model): model is string => !!model?.toLowerCase().includes(typed.toLowerCase()))
    .slice(0, SHOWN);
  if (typed) {
    const named = setup.providers.some(({ id }) => id === splitModel(typed).provider);
    matching.push(named ? typed : `${splitModel(current).provider || "openai"}/${typed}`);
  }
  return (
    <Command label={t("models.search")} shouldFilter={false}>
      <Command.Input
        value={search}
        onValueChange={setSearch}
        placeholder={t("models.search")}
        className="h-9 w-full border-b px-3 text-sm outline-none"
      />
      <Command.List label={t("models.title")} className="max-h-60 overflow-y-auto p-1">
        <Command.Empty className="px-2 py-1.5 text-faint text-sm">{t("models.noMatch")}</Command.Empty>
        {[...new Set(matching)].map((name) => (
          <Command.Item
            key={name}
            value={name}
            onSelect={() => onChoose(name)}
            className="flex h-8 cursor-default items-center gap-2 rounded-md px-2 text-sm data-[selected=true]:bg-wash"
          >
            <span className="flex-1 truncate">{splitModel(name).model}</span>
            <span className="text-faint text-xs">{splitModel(name).provider}</span>
            <Check className={`text-accent ${name === current ? "" : "invisible"}`} />
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}

export function ModelPicker({ options, conversation, onChange }: ComposerControlProps) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const setup = useQuery(setupQuery).data;
  if (!setup) return null;
  const current = options.model ?? setup.model;
  const name = splitModel(current).model || t("models.none");
  const choose = (model: string) => {
    setOpen(false);
    onChange({ model: model === setup.model && !options.model ? undefined : model });
  };
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button
          look="quiet"
          disabled={conversation?.status === "running"}
          aria-label={t("models.label", { model: name })}
          className="ms-auto"
        >
          <span className="max-w-48 truncate">{name}</span>
          <ChevronDown className="size-3.5 text-faint" />
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={t("models.title")}
          align="end"
          sideOffset={6}
          collisionPadding={8}
          className="floating w-80"
        >
          <Choices setup={setup} current={current} onChoose={choose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
