import type { PanelTab } from "../../app/panel";
import { PluginFrame } from "./PluginFrame";

export default function PluginTab({ conversation, tab }: { conversation: string; tab: PanelTab }) {
  return <PluginFrame plugin={tab.id} conversation={conversation} surface="tab" title={tab.name ?? tab.id} />;
}
