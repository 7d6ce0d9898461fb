import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { projectsQuery, refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Button, IconButton } from "../../ui/Button";
import { Input } from "../../ui/Field";
import { FormDialog } from "../../ui/FormDialog";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { change, forget } from "./keeping";
import { show } from "./openTabs";
import { closeOverlay, showFailure, showNotice, useOverlays } from "./overlays";
import { PointMenu } from "./PointMenu";
import { ProjectDialog } from "./ProjectDialog";

const NOTICE_MS = 10_000;

function Rename({ conversation }: { conversation: Schemas["Conversation"] }) {
  const { t } = useTranslation();
  const [title, setTitle] = useState(conversation.title);
  return (
    <FormDialog
      onClose={closeOverlay}
      title={t("keeping.renameTitle")}
      confirm={t("common.save")}
      act={() => change(conversation.id, { title })}
    >
      <Input
        required
        aria-label={t("keeping.title")}
        maxLength={200}
        value={title}
        onChange={(event) => setTitle(event.target.value)}
      />
    </FormDialog>
  );
}

function Delete({
  conversation: { id, title, status, workspace },
}: {
  conversation: Schemas["Conversation"];
}) {
  const { t } = useTranslation();
  const act = () =>
    api.DELETE("/api/conversations/{id}", { params: { path: { id } } }).then(() => forget(id));
  return (
    <FormDialog
      onClose={closeOverlay}
      title={t("keeping.deleteTitle")}
      confirm={t("keeping.deleteForGood")}
      act={act}
    >
      <p className="rounded-lg bg-wash px-3 py-2">{title}</p>
      <p>{t("keeping.deleteHelp")}</p>
      {(status === "running" || status === "waiting") && <p>{t("keeping.deleteStops")}</p>}
      <p className="text-soft">{t("keeping.filesStay", { folder: workspace })}</p>
    </FormDialog>
  );
}

function RemoveProject({ project: { id, name } }: { project: Schemas["Project"] }) {
  const { t } = useTranslation();
  const act = () =>
    api
      .DELETE("/api/projects/{id}", { params: { path: { id } } })
      .then(() => refresh(projectsQuery.queryKey));
  return (
    <FormDialog
      onClose={closeOverlay}
      title={t("projects.removeTitle", { name })}
      confirm={t("projects.removeConfirm")}
      act={act}
    >
      <p>{t("projects.removeHelp")}</p>
    </FormDialog>
  );
}

function Notice() {
  const { t } = useTranslation();
  const notice = useOverlays((overlays) => overlays.notice);
  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(showNotice, NOTICE_MS, null);
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice) return null;
  const undo = (id: string, reopen: boolean) => {
    showNotice(null);
    change(id, { archived: false }).then(() => reopen && show(id), showFailure);
  };
  return (
    <div
      role="status"
      className="floating fixed top-14 left-1/2 flex w-max min-w-60 max-w-[min(24rem,100vw-1rem)] -translate-x-1/2 items-center gap-1 p-1 text-sm"
    >
      {"error" in notice ? (
        <ProblemNotice error={notice.error} />
      ) : (
        <>
          <span className="flex-1 truncate ps-2">
            {t("keeping.wasArchived", { title: notice.archived.title })}
          </span>
          <Button onClick={() => undo(notice.archived.id, notice.wasOnScreen)}>{t("keeping.undo")}</Button>
        </>
      )}
      <IconButton icon={X} label={t("common.close")} onClick={() => showNotice(null)} />
    </div>
  );
}

export default function OpenOverlay() {
  const overlay = useOverlays((overlays) => overlays.overlay);
  return (
    <>
      {overlay?.kind === "menu" && <PointMenu key={`${overlay.x} ${overlay.y}`} {...overlay} />}
      {overlay?.kind === "rename" && <Rename {...overlay} />}
      {overlay?.kind === "delete" && <Delete {...overlay} />}
      {overlay?.kind === "project" && <ProjectDialog {...overlay} />}
      {overlay?.kind === "removeProject" && <RemoveProject {...overlay} />}
      <Notice />
    </>
  );
}
