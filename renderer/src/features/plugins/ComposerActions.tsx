import { Puzzle } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useWords } from "../../locales/words";
import { IconButton } from "../../ui/Button";
import { Menu, MenuItem } from "../../ui/Menu";
import { Modal } from "../../ui/Modal";
import { PluginFrame } from "./PluginFrame";
import { type Plugin, usePluginsFor } from "./queries";

export default function ComposerActions({ conversation }: { conversation: string }) {
  const { t } = useTranslation();
  const say = useWords();
  const plugins = usePluginsFor("composer");
  const [open, setOpen] = useState<Plugin>();
  if (plugins.length === 0) return null;
  const close = () => setOpen(undefined);
  return (
    <>
      <Menu trigger={<IconButton icon={Puzzle} label={t("plugins.title")} />}>
        {plugins.map((plugin) => (
          <MenuItem
            key={plugin.id}
            icon={Puzzle}
            label={say(plugin.name)}
            detail={plugin.description ? say(plugin.description) : undefined}
            onSelect={() => setOpen(plugin)}
          />
        ))}
      </Menu>
      {open && (
        <Modal title={t("plugins.named", { name: say(open.name) })} onClose={close}>
          <PluginFrame
            plugin={open.id}
            conversation={conversation}
            surface="composer"
            title={say(open.name)}
            onClose={close}
          />
        </Modal>
      )}
    </>
  );
}
