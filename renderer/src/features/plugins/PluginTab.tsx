import type { PanelTab } from "../../app/panel";
import { useWords } from "../../locales/words";
import { PluginFrame } from "./PluginFrame";

export default function PluginTab({ conversation, tab }: { conversation: string; tab: PanelTab }) {
  const say = useWords();
  const title = tab.words ? say(tab.words) : tab.id;
  return <PluginFrame plugin={tab.id} conversation={conversation} surface="tab" title={title} />;
}
