import { useQuery } from "@tanstack/react-query";
import { ChevronDown, Folder, FolderKanban, FolderOpen, FolderPlus } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { conversationsQuery, projectsQuery } from "../../api/queries";
import type { Schemas } from "../../api/types";
import type { ComposerControlProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { folderName } from "../../ui/folderName";
import { Menu, MenuItem, MenuSeparator } from "../../ui/Menu";
import { useFolderChoice } from "./useFolderChoice";

const RECENT = 5;
/** A folder that Deskhand made for one conversation is not worth offering again. */
const DATED = /[\\/]\d{4}-\d\d-\d\d-[0-9a-f]{12}$/;

export function recentFolders(conversations: Schemas["Conversation"][]): string[] {
  const used = new Set(conversations.filter(({ project }) => !project).map(({ workspace }) => workspace));
  return [...used].filter((path) => !DATED.test(path)).slice(0, RECENT);
}

function Picker({ options: { workspace, mode, model }, onChange }: ComposerControlProps) {
  const { t } = useTranslation();
  const used = useQuery({ ...conversationsQuery, select: recentFolders }).data ?? [];
  const projects = useQuery(projectsQuery).data?.filter(({ missing }) => !missing) ?? [];
  const project = projects.find(({ folder }) => folder === workspace);

  // The other pickers show what the run will get, and a run in a project's folder gets its defaults.
  useEffect(() => {
    if ((project?.mode && !mode) || (project?.model && !model)) {
      onChange({ mode: mode ?? project.mode ?? undefined, model: model ?? project.model ?? undefined });
    }
  }, [project, mode, model, onChange]);

  const choose = (path?: string) => {
    const next = projects.find(({ folder }) => folder === path);
    onChange({
      workspace: path,
      ...((project?.mode || next?.mode) && { mode: undefined }),
      ...((project?.model || next?.model) && { model: undefined }),
    });
  };
  const { browse, browser } = useFolderChoice(workspace, choose);
  const recent = [...new Set(workspace && !project ? [workspace, ...used] : used)].slice(0, RECENT);
  const name = project?.name ?? (workspace ? folderName(workspace) : t("workspace.fresh"));
  return (
    <>
      <Menu
        trigger={
          <Button look="quiet" title={workspace} aria-label={t("workspace.label", { name })}>
            {project ? <FolderKanban /> : workspace ? <Folder /> : <FolderPlus />}
            <span className="max-w-44 truncate">{name}</span>
            <ChevronDown className="size-3.5 text-faint" />
          </Button>
        }
      >
        <MenuItem icon={FolderOpen} label={t("workspace.browse")} onSelect={browse} />
        <MenuSeparator />
        {[
          ...projects.map(({ name, folder }) => ({ icon: FolderKanban, label: name, path: folder })),
          ...recent.map((path) => ({ icon: Folder, label: folderName(path), path })),
        ].map(({ path, ...look }) => (
          <MenuItem
            key={path}
            {...look}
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
          onSelect={() => choose()}
        />
      </Menu>
      {browser}
    </>
  );
}

export function FolderPicker(props: ComposerControlProps) {
  return props.conversation ? null : <Picker {...props} />;
}
