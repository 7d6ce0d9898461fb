import { use } from "react";
import { useTranslation } from "react-i18next";
import { FeaturesContext } from "../../../app/feature";
import { usePreferences } from "../../../app/preferences";
import { Modal } from "../../../ui/Modal";
import { keyNames } from "../../palette/keyNames";
import { RestoreDialog } from "../../receipts/RestoreDialog";
import { completing } from "./commands";
import { draftOf, NEW_DRAFT } from "./drafts";
import { useCommandList } from "./offers";
import type { Command, Dialog } from "./ownCommands";

const spelled = (keys: string) => keyNames(keys).join("+");

function Table({ title, rows }: { title: string; rows: string[][] }) {
  return (
    <section>
      <h3 className="mb-1 font-medium text-faint text-xs">{title}</h3>
      <dl className="grid grid-cols-[10rem_1fr] gap-x-3 gap-y-1">
        {rows.map(([typed, does, argument]) => (
          <div key={typed} className="contents">
            <dt className="font-medium">
              {typed} <span className="font-normal text-faint">{argument}</span>
            </dt>
            <dd className="text-soft">{does}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Help({ conversation, commands, onClose }: Omit<Props, "dialog">) {
  const { t } = useTranslation();
  const enterSends = usePreferences((preferences) => preferences.enterSends);
  const folder = draftOf(conversation).options.workspace;
  const place = conversation === NEW_DRAFT ? (folder ? { folder } : undefined) : { conversation };
  const offers = completing("/", useCommandList(commands, place, true, true));
  const actions = use(FeaturesContext).flatMap((feature) => Object.values(feature.actions ?? {}));
  const typing = [
    [enterSends ? "Enter" : "Shift+Enter", t("composer.send")],
    [enterSends ? "Shift+Enter" : "Enter", t("commands.newLine")],
    [spelled("Alt+Enter"), t("commands.afterwards")],
    ["Esc", t("commands.stop")],
    ["↑ ↓", t("commands.recall")],
    ["@", t("commands.mention")],
  ];
  return (
    <Modal title={t("commands.title")} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, and holds nothing else to focus. */}
      <div tabIndex={0} className="flex flex-col gap-4 overflow-y-auto px-4 pb-4 text-sm outline-none">
        <Table
          title={t("composer.commands")}
          rows={offers.map(({ name, argument, help }) => [`/${name}`, help, argument])}
        />
        <Table title={t("commands.typing")} rows={typing} />
        <Table
          title={t("commands.shortcuts")}
          rows={actions.flatMap(({ keys, title }) => (keys ? [[spelled(keys), title()]] : []))}
        />
      </div>
    </Modal>
  );
}

interface Props {
  dialog: Dialog;
  conversation: string;
  commands: Map<string, Command>;
  onClose: () => void;
}

export default function CommandDialog({ dialog, conversation, commands, onClose }: Props) {
  if (dialog.kind === "help")
    return <Help conversation={conversation} commands={commands} onClose={onClose} />;
  return (
    <RestoreDialog
      of={{ conversation, run: dialog.run }}
      restoring={{ direction: "undo" }}
      onClose={onClose}
    />
  );
}
