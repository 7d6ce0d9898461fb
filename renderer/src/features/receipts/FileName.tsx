import { FileMinus, FilePen, FilePlus, Folder, FolderMinus, FolderPlus } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";

const ICONS = {
  created: { File: FilePlus, Folder: FolderPlus, colour: "text-good" },
  modified: { File: FilePen, Folder, colour: "text-faint" },
  deleted: { File: FileMinus, Folder: FolderMinus, colour: "text-bad" },
};

/** A changed file's icon and name, and whatever stands in the way of undoing it. */
export function FileName({ file }: { file: Schemas["ChangedFile"] }) {
  const { t } = useTranslation();
  const look = ICONS[file.kind];
  const Icon = file.folder ? look.Folder : look.File;
  return (
    <>
      <Icon role="img" aria-label={t(`receipt.${file.kind}`)} className={look.colour} />{" "}
      <span title={file.path} className="truncate">
        {file.shown}
      </span>{" "}
      {file.state === "conflict" && (
        <span className="shrink-0 text-warn text-xs">{t("receipt.conflict")}</span>
      )}{" "}
      {file.uncertain && <span className="shrink-0 text-warn text-xs">{t("receipt.uncertain")}</span>}
    </>
  );
}
