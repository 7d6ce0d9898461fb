import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { projectsQuery, refresh, setupQuery } from "../../api/queries";
import type { Mode, Schemas } from "../../api/types";
import { Caution } from "../../ui/Caution";
import { Field, Input, Select } from "../../ui/Field";
import { FormDialog } from "../../ui/FormDialog";
import { folderName } from "../../ui/folderName";
import { draftOf, editDraft, NEW_DRAFT } from "../conversation/composer/drafts";
import { FolderField } from "./FolderField";
import { startIn } from "./keeping";
import { closeOverlay } from "./overlays";

const MODES: Mode[] = ["plan", "ask", "execute", "auto"];
const BLANK = { name: "", folder: "", instructions: "", model: null, mode: null };

export function ProjectDialog({ project }: { project?: Schemas["Project"] }) {
  const { t } = useTranslation();
  const [values, setValues] = useState<Omit<Schemas["Project"], "id" | "missing">>(project ?? BLANK);
  const { name, folder, instructions, model, mode } = values;
  const set = (changes: Partial<typeof values>) => setValues({ ...values, ...changes });
  const models = new Set([...(useQuery(setupQuery).data?.models ?? []), ...(model ? [model] : [])]);

  async function save() {
    const request = { body: { name, folder: folder.trim(), instructions, model, mode } };
    const saved = await body(
      project
        ? api.PUT("/api/projects/{id}", { ...request, params: { path: { id: project.id } } })
        : api.POST("/api/projects", request),
    );
    await refresh(projectsQuery.queryKey);
    if (!project) startIn(saved);
    else if (draftOf(NEW_DRAFT).options.workspace === project.folder) {
      editDraft(NEW_DRAFT, { options: { workspace: saved.folder } });
    }
  }

  return (
    <FormDialog
      onClose={closeOverlay}
      title={t(project ? "projects.editTitle" : "projects.new")}
      confirm={t(project ? "common.save" : "projects.add")}
      act={save}
    >
      {project?.missing && <Caution>{t("projects.goneHelp")}</Caution>}
      <FolderField label={t("projects.folder")} value={folder} onChange={(folder) => set({ folder })} />
      <Field label={t("projects.name")}>
        {(control) => (
          <Input
            {...control}
            maxLength={100}
            placeholder={folder && folderName(folder)}
            value={name}
            onChange={(event) => set({ name: event.target.value })}
          />
        )}
      </Field>
      <Field label={t("projects.instructions")} hint={t("projects.instructionsHint")}>
        {(control) => (
          <textarea
            {...control}
            rows={5}
            placeholder={t("projects.instructionsExample")}
            value={instructions}
            onChange={(event) => set({ instructions: event.target.value })}
            className="rounded-lg border border-edge bg-raised px-2.5 py-1.5 text-sm focus-visible:-outline-offset-1"
          />
        )}
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <Field label={t("projects.model")}>
          {(control) => (
            <Select
              {...control}
              value={model ?? ""}
              onChange={(event) => set({ model: event.target.value || null })}
            >
              <option value="">{t("projects.usual")}</option>
              {[...models].map((each) => (
                <option key={each}>{each}</option>
              ))}
            </Select>
          )}
        </Field>
        <Field label={t("projects.mode")}>
          {(control) => (
            <Select
              {...control}
              value={mode ?? ""}
              onChange={(event) => set({ mode: (event.target.value as Mode) || null })}
            >
              <option value="">{t("projects.usual")}</option>
              {MODES.map((each) => (
                <option key={each} value={each}>
                  {t(`modes.${each}`)}
                </option>
              ))}
            </Select>
          )}
        </Field>
      </div>
    </FormDialog>
  );
}
