import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../../api/client";
import { Refusal } from "../../../api/refusal";
import { Field, Input } from "../../../ui/Field";
import { FormDialog } from "../../../ui/FormDialog";
import { legible } from "../legible";
import { joined, nameOf, parentOf } from "./expanded";
import type { Task } from "./RowMenu";

const NO_TRASH = 409;

interface Props {
  conversation: string;
  task: Task;
  trash: boolean;
  /** Given where the entry is now, unless it was deleted. */
  onDone: (path?: string) => Promise<void>;
  onClose: () => void;
}

function Naming({ conversation: id, task: { kind, path, folder }, onDone, onClose }: Props) {
  const { t } = useTranslation();
  const renaming = kind === "rename";
  const parent = renaming ? parentOf(path) : path;
  const [name, setName] = useState(renaming ? nameOf(path) : "");
  async function act() {
    const to = joined(parent, name.trim().split("/").filter(Boolean).join("/"));
    const params = { path: { id } };
    if (renaming) await api.PATCH("/api/conversations/{id}/tree", { params, body: { path, to } });
    else await api.POST("/api/conversations/{id}/tree", { params, body: { path: to, folder } });
    await onDone(to);
  }
  const making = t(folder ? "tree.newFolder" : "tree.newFile");
  return (
    <FormDialog
      title={renaming ? t("tree.renameTitle", { name: legible(nameOf(path)) }) : making}
      confirm={t(renaming ? "tree.rename" : "tree.create")}
      act={act}
      onClose={onClose}
    >
      <Field label={t("tree.name")} hint={parent && t("tree.inside", { folder: legible(parent) })}>
        {(control) => (
          <Input
            {...control}
            required
            pattern=".*[^\s\/].*"
            value={name}
            onChange={(event) => setName(event.target.value)}
            onFocus={({ target }) => {
              const dot = folder ? -1 : name.lastIndexOf(".");
              // The dialog selects all of it just after the focus.
              if (dot > 0) queueMicrotask(() => target.setSelectionRange(0, dot));
            }}
          />
        )}
      </Field>
    </FormDialog>
  );
}

function Deleting({ conversation: id, task: { path, folder }, trash, onDone, onClose }: Props) {
  const { t } = useTranslation();
  const [permanently, setPermanently] = useState(!trash);
  async function act() {
    try {
      await api.DELETE("/api/conversations/{id}/tree", {
        params: { path: { id }, query: { path, permanently } },
      });
    } catch (error) {
      if (error instanceof Refusal && error.status === NO_TRASH) setPermanently(true);
      throw error;
    }
    await onDone();
  }
  const way = permanently ? "forGood" : "toTrash";
  return (
    <FormDialog
      title={t("tree.deleteTitle", { name: legible(nameOf(path)) })}
      confirm={t(`tree.${way}`)}
      act={act}
      onClose={onClose}
    >
      <p>{t(`tree.${way}${folder ? "Folder" : "File"}`)}</p>
    </FormDialog>
  );
}

export function TaskDialog(props: Props) {
  return props.task.kind === "delete" ? <Deleting {...props} /> : <Naming {...props} />;
}
