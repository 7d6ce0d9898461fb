import { useQuery } from "@tanstack/react-query";
import { Download, Plus } from "lucide-react";
import { useDeferredValue, useState } from "react";
import { useTranslation } from "react-i18next";
import { conversationsQuery, projectsQuery } from "../../api/queries";
import { Button } from "../../ui/Button";
import { Input, Select } from "../../ui/Field";
import { folderName } from "../../ui/folderName";
import { Loaded } from "../../ui/Loaded";
import { SettingsColumn } from "../settings/SettingsColumn";
import { recentFolders } from "../workspace/FolderPicker";
import { InstallDialog } from "./InstallDialog";
import { NewDialog } from "./NewDialog";
import { type Skill, skillsQuery } from "./queries";
import { SkillDialog } from "./SkillDialog";
import { SkillGroup } from "./SkillGroup";

const PLACES = ["user", "workspace", "built_in"] as const;

function matching(skills: Skill[], search: string): Skill[] {
  const words = search.toLowerCase().split(/\s+/);
  return skills.filter(({ name, description, triggers }) => {
    const text = [name, description.en, description.zh, ...triggers].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function useFolders(): string[] {
  const recent = useQuery({ ...conversationsQuery, select: recentFolders }).data ?? [];
  const projects = useQuery(projectsQuery).data?.filter(({ missing }) => !missing) ?? [];
  return [...new Set([...projects.map(({ folder }) => folder), ...recent])];
}

export function LibraryPage() {
  const { t } = useTranslation();
  const [search, setSearch] = useState("");
  const [folder, setFolder] = useState("");
  const [dialog, setDialog] = useState<"new" | "install" | Skill>();
  const folders = useFolders();
  const sought = useDeferredValue(search.trim());
  const close = () => setDialog(undefined);
  const groups = (skills: Skill[]) => {
    const found = matching(skills, sought);
    if (sought && found.length === 0) return <p className="text-faint text-sm">{t("skills.noMatch")}</p>;
    return PLACES.filter((place) => folder || place !== "workspace")
      .map((place) => ({ place, skills: found.filter((skill) => skill.place === place) }))
      .filter(({ skills }) => !sought || skills.length > 0)
      .map((group) => <SkillGroup key={group.place} {...group} folder={folder} onOpen={setDialog} />);
  };
  return (
    <SettingsColumn title={t("skills.title")}>
      <div className="flex flex-col gap-5 pt-6">
        <p className="text-sm text-soft">{t("skills.lead")}</p>
        <div className="flex flex-wrap gap-2">
          <Input
            type="search"
            aria-label={t("skills.search")}
            placeholder={t("skills.search")}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
            className="flex-1 basis-40"
          />
          {folders.length > 0 && (
            <div className="w-44">
              <Select
                aria-label={t("skills.folder")}
                value={folder}
                onChange={(event) => setFolder(event.target.value)}
              >
                <option value="">{t("skills.noFolder")}</option>
                {folders.map((path) => (
                  <option key={path} value={path}>
                    {folderName(path)}
                  </option>
                ))}
              </Select>
            </div>
          )}
          <Button onClick={() => setDialog("new")}>
            <Plus />
            {t("skills.new")}
          </Button>
          <Button look="primary" onClick={() => setDialog("install")}>
            <Download />
            {t("skills.installFrom")}
          </Button>
        </div>
        <Loaded query={useQuery(skillsQuery(folder))}>{groups}</Loaded>
      </div>
      {dialog === "new" && <NewDialog onClose={close} />}
      {dialog === "install" && <InstallDialog onClose={close} />}
      {typeof dialog === "object" && <SkillDialog skill={dialog} folder={folder} onClose={close} />}
    </SettingsColumn>
  );
}
