import { useQuery } from "@tanstack/react-query";
import { Copy, Download, FilePlus, FolderPlus, FolderSearch, Pencil, Trash } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useTranslation } from "react-i18next";
import { desktop } from "../../../api/desktop";
import { conversationQuery } from "../../../api/queries";
import { MenuItem, MenuSeparator } from "../../../ui/Menu";
import { parentOf } from "./expanded";

/** To create is to make a file or a `folder` inside `path`. */
export interface Task {
  kind: "create" | "rename" | "delete";
  path: string;
  folder: boolean;
}

export interface MenuPlace {
  x: number;
  y: number;
  path: string;
  folder: boolean;
}

function download(conversation: string, path: string): void {
  const link = document.createElement("a");
  link.href = `/api/conversations/${conversation}/tree/download?${new URLSearchParams({ path })}`;
  link.download = "";
  link.click();
}

interface Props {
  conversation: string;
  place: MenuPlace;
  onTask: (task: Task) => void;
  onClose: () => void;
}

export function RowMenu({ conversation, place: { x, y, path, folder }, onTask, onClose }: Props) {
  const { t } = useTranslation();
  const workspace = useQuery(conversationQuery(conversation)).data?.workspace ?? "";
  const whole = [workspace, ...path.split("/").filter(Boolean)].join(workspace.startsWith("/") ? "/" : "\\");
  const create = (made: boolean) =>
    onTask({ kind: "create", path: folder ? path : parentOf(path), folder: made });
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger
        aria-label={t("tree.more")}
        tabIndex={-1}
        className="fixed"
        style={{ left: x, top: y }}
      />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          collisionPadding={8}
          onCloseAutoFocus={(event) => event.preventDefault()}
          className="floating w-60 p-1"
        >
          <MenuItem icon={FilePlus} label={t("tree.newFile")} onSelect={() => create(false)} />
          <MenuItem icon={FolderPlus} label={t("tree.newFolder")} onSelect={() => create(true)} />
          <MenuSeparator />
          <MenuItem
            icon={Download}
            label={t(folder ? "tree.downloadZip" : "tree.download")}
            onSelect={() => download(conversation, path)}
          />
          {navigator.clipboard && (
            <MenuItem
              icon={Copy}
              label={t("tree.copyPath")}
              onSelect={() => navigator.clipboard.writeText(whole)}
            />
          )}
          {navigator.clipboard && path && (
            <MenuItem
              icon={Copy}
              label={t("tree.copyRelative")}
              onSelect={() => navigator.clipboard.writeText(path)}
            />
          )}
          {desktop && (
            <MenuItem icon={FolderSearch} label={t("tree.reveal")} onSelect={() => desktop?.reveal(whole)} />
          )}
          {path && (
            <>
              <MenuSeparator />
              <MenuItem
                icon={Pencil}
                label={t("tree.rename")}
                onSelect={() => onTask({ kind: "rename", path, folder })}
              />
              <MenuItem
                icon={Trash}
                label={t("tree.delete")}
                onSelect={() => onTask({ kind: "delete", path, folder })}
              />
            </>
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
