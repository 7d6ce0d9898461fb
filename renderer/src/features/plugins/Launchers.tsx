import { Puzzle } from "lucide-react";
import { openTab } from "../../app/panel";
import { useWords } from "../../locales/words";
import { MenuItem } from "../../ui/Menu";
import { usePluginsFor } from "./queries";

export default function Launchers({ conversation }: { conversation: string }) {
  const say = useWords();
  return usePluginsFor("tab").map(({ id, name }) => (
    <MenuItem
      key={id}
      icon={Puzzle}
      label={say(name)}
      onSelect={() => openTab(conversation, { kind: "plugin", id, words: name })}
    />
  ));
}
