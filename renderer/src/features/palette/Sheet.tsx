import { use } from "react";
import { useTranslation } from "react-i18next";
import { FeaturesContext } from "../../app/feature";
import { usePreferences } from "../../app/preferences";
import { Modal } from "../../ui/Modal";
import { Scrollable } from "../../ui/Scrollable";
import { actionsOf } from "./actions";
import { KeyCaps } from "./KeyCaps";
import { closeOverlay } from "./overlay";

type Shortcut = [title: string, keys: string];

function Group({ title, shortcuts }: { title: string; shortcuts: Shortcut[] }) {
  return (
    <section className="mb-3">
      <h3 className="mb-1 font-medium text-faint text-xs">{title}</h3>
      <dl>
        {shortcuts.map(([title, keys]) => (
          <div key={keys} className="flex min-h-7 items-center justify-between gap-4 text-sm">
            <dt>{title}</dt>
            <dd>
              <KeyCaps keys={keys} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function Sheet() {
  const { t } = useTranslation();
  const actions = actionsOf(use(FeaturesContext));
  const enterSends = usePreferences((preferences) => preferences.enterSends);
  const bound = (inConversation: boolean) =>
    actions.flatMap((action): Shortcut[] =>
      action.keys && Boolean(action.inConversation) === inConversation ? [[action.title(), action.keys]] : [],
    );
  return (
    <Modal title={t("shortcuts.title")} wide onClose={closeOverlay}>
      <Scrollable
        role="group"
        aria-label={t("shortcuts.title")}
        className="grid w-184 max-w-full gap-x-10 px-4 sm:grid-cols-2"
      >
        <Group title={t("shortcuts.everywhere")} shortcuts={bound(false)} />
        <div>
          <Group title={t("shortcuts.inConversation")} shortcuts={bound(true)} />
          <Group
            title={t("shortcuts.writing")}
            shortcuts={[
              [t("shortcuts.send"), enterSends ? "Enter" : "Shift+Enter"],
              [t("shortcuts.newLine"), enterSends ? "Shift+Enter" : "Enter"],
              [t("shortcuts.later"), "Alt+Enter"],
              [t("shortcuts.stop"), "Escape"],
              [t("shortcuts.earlier"), "ArrowUp"],
              [t("shortcuts.commands"), "/"],
              [t("shortcuts.files"), "@"],
            ]}
          />
        </div>
      </Scrollable>
    </Modal>
  );
}
