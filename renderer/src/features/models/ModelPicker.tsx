import { useQueries, useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { Check, ChevronDown, Settings2 } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { setupQuery } from "../../api/queries";
import type { Schemas } from "../../api/types";
import type { ComposerControlProps } from "../../app/feature";
import { navigate } from "../../app/navigation";
import { Button } from "../../ui/Button";
import { splitModel } from "./modelName";

const SHOWN = 100;

/** The models of every provider that is in use. One that cannot list its models adds none. */
function useOfferedModels(setup: Schemas["Setup"]): string[] {
  const providers = setup.providers.filter((provider) => provider.in_use);
  const list = async ({ id }: Schemas["ProviderInfo"]) => {
    const models = await body(api.POST("/api/setup/models", { body: { provider: id } }));
    return models.map((model) => `${id}/${model.id}`);
  };
  return useQueries({
    queries: providers.map((provider) => ({
      queryKey: ["offered", provider],
      queryFn: () => list(provider),
      staleTime: 60_000,
    })),
  }).flatMap(({ data }) => data ?? []);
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
  const matching = [...setup.models, current, ...useOfferedModels(setup)]
    .filter((model): model is string => !!model?.toLowerCase().includes(typed.toLowerCase()))
    .slice(0, SHOWN);
  if (typed && !setup.models.includes(typed)) {
    const named = setup.providers.some(({ id }) => id === splitModel(typed).provider);
    const provider = splitModel(current).provider;
    if (named || provider) matching.push(named ? typed : `${provider}/${typed}`);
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
          <div className="border-t p-1">
            <Button look="quiet" className="w-full justify-start" onClick={() => navigate("models")}>
              <Settings2 />
              {t("models.manage")}
            </Button>
          </div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
