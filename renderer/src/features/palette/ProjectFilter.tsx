import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { projectsQuery } from "../../api/queries";

export function ProjectFilter({
  project,
  onChange,
}: {
  project: string;
  onChange: (project: string) => void;
}) {
  const { t } = useTranslation();
  const projects = useQuery(projectsQuery).data;
  if (!projects?.length) return null;
  return (
    <select
      aria-label={t("palette.project")}
      value={project}
      onChange={(event) => onChange(event.target.value)}
      // The list would take the arrows and Enter for itself.
      onKeyDown={(event) => /^(Arrow|Enter|Home|End)/.test(event.key) && event.stopPropagation()}
      className="h-7 max-w-36 shrink-0 truncate rounded-md border bg-raised px-1.5 text-soft text-xs"
    >
      <option value="">{t("palette.allProjects")}</option>
      {projects.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}
