import { useQuery } from "@tanstack/react-query";
import { ChevronDown, Folder, FolderOpen, FolderPlus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { desktop } from "../../api/desktop";
import { conversationsQuery } from "../../api/queries";
import type { ComposerControlProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { folderName } from "../../ui/folderName";
import { Menu, MenuItem, MenuSeparator } from "../../ui/Menu";
import { FolderBrowser } from "./FolderBrowser";

const RECENT = 5;

export function FolderPicker({ options: { workspace }, conversation, onChange }: ComposerControlProps) {
  const { t } = useTranslation();
  const [browsing, setBrowsing] = useState(false);
  const conversations = useQuery(conversationsQuery).data ?? [];
  if (conversation) return null;

  // A folder that Deskhand made for one conversation is named after it, and is not worth offering again.
  const used = conversations.flatMap(({ id, workspace }) => (workspace.endsWith(id) ? [] : [workspace]));
  const recent = [...new Set(workspace ? [workspace, ...used] : used)].slice(0, RECENT);
  const name = workspace ? folderName(workspace) : t("workspace.fresh");
  const choose = (path: string | null) => {
    setBrowsing(false);
    if (path) onChange({ workspace: path });
  };
  return (
    <>
      <Menu
        trigger={
          <Button look="quiet" title={workspace} aria-label={t("workspace.label", { name })}>
            {workspace ? <Folder /> : <FolderPlus />}
            <span className="max-w-44 truncate">{name}</span>
            <ChevronDown className="size-3.5 text-faint" />
          </Button>
        }
      >
        <MenuItem
          icon={FolderOpen}
          label={t("workspace.browse")}
          onSelect={() => (desktop ? desktop.pickFolder().then(choose) : setBrowsing(true))}
        />
        <MenuSeparator />
        {recent.map((path) => (
          <MenuItem
            key={path}
            icon={Folder}
            label={folderName(path)}
            detail={path}
            checked={path === workspace}
            onSelect={() => choose(path)}
          />
        ))}
        <MenuItem
          icon={FolderPlus}
          label={t("workspace.fresh")}
          detail={t("workspace.freshDetail")}
          checked={!workspace}
          onSelect={() => onChange({ workspace: undefined })}
        />
      </Menu>
      {browsing && <FolderBrowser start={workspace} onDone={choose} />}
    </>
  );
}
