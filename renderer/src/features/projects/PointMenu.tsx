import { CopyX, FolderMinus, MessageSquare, Settings2, SquarePen, X } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useNavigation } from "../../app/navigation";
import { MenuItem, MenuSeparator } from "../../ui/Menu";
import { KeepingItems } from "./KeepingItems";
import { startIn } from "./keeping";
import { closeTabs, onScreen, show, useOpenTabs } from "./openTabs";
import { closeOverlay, type Overlay, showOverlay, useOverlays } from "./overlays";

function ConversationItems({ conversation, tab }: { conversation: Schemas["Conversation"]; tab?: boolean }) {
  const { t } = useTranslation();
  const { id } = conversation;
  const others = useOpenTabs(({ open }) => open).filter((other) => other !== id);
  return (
    <>
      {tab && (
        <>
          <MenuItem icon={X} label={t("tabs.close")} onSelect={() => closeTabs([id])} />
          {others.length > 0 && (
            <MenuItem icon={CopyX} label={t("tabs.closeOthers")} onSelect={() => closeTabs(others)} />
          )}
          <MenuSeparator />
        </>
      )}
      <KeepingItems conversation={conversation} />
    </>
  );
}

function ProjectItems({ project }: { project: Schemas["Project"] }) {
  const { t } = useTranslation();
  return (
    <>
      <MenuItem icon={SquarePen} label={t("conversation.new")} onSelect={() => startIn(project)} />
      <MenuItem
        icon={Settings2}
        label={t("projects.edit")}
        onSelect={() => showOverlay({ kind: "project", project })}
      />
      <MenuSeparator />
      <MenuItem
        icon={FolderMinus}
        label={t("projects.remove")}
        onSelect={() => showOverlay({ kind: "removeProject", project })}
      />
    </>
  );
}

function TabItems({ tabs }: { tabs: Schemas["Conversation"][] }) {
  const { t } = useTranslation();
  const current = useNavigation(onScreen);
  return tabs.map(({ id, title, status }) => (
    <MenuItem
      key={id}
      icon={MessageSquare}
      label={title}
      detail={status === "done" ? undefined : t(`status.${status}`)}
      checked={id === current}
      onSelect={() => show(id)}
    />
  ));
}

/** One menu serves every row and tab, so that a long list mounts none. */
export function PointMenu({ of, x, y, opener }: Extract<Overlay, { kind: "menu" }>) {
  const { t } = useTranslation();
  const isMenu = () => useOverlays.getState().overlay?.kind === "menu";
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={() => isMenu() && closeOverlay()}>
      <DropdownMenu.Trigger
        aria-label={t("keeping.menu")}
        tabIndex={-1}
        className="fixed"
        style={{ left: x, top: y }}
      />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          collisionPadding={8}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (document.activeElement === document.body) opener.focus();
          }}
          className={`floating max-h-(--radix-dropdown-menu-content-available-height) overflow-y-auto p-1 ${"tabs" in of ? "w-72" : "w-52"}`}
        >
          {"tabs" in of ? (
            <TabItems {...of} />
          ) : "project" in of ? (
            <ProjectItems {...of} />
          ) : (
            <ConversationItems {...of} />
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
