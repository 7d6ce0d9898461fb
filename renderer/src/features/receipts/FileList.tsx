import { ChevronRight, FolderSearch, Redo2, Undo2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { desktop } from "../../api/desktop";
import type { Schemas } from "../../api/types";
import { DownloadLink, IconButton } from "../../ui/Button";
import { folderName } from "../../ui/folderName";
import { Mention } from "../../ui/markdown/Mention";
import { type RunName, versionUrl } from "./changes";
import { FileName } from "./FileName";
import { FileView } from "./FileView";
import type { Restoring } from "./restoring";

const AT_FIRST = 6;
const AT_A_TIME = 100;

interface Props {
  of: RunName;
  /** The saved versions are gone, so there is nothing to show or bring back. */
  expired: boolean;
  onRestore: (restoring: Restoring) => void;
}

function FileRow({ of, file, expired, onRestore }: Props & { file: Schemas["ChangedFile"] }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const name = file.shown;
  const undone = file.state === "undone";
  const direction = undone ? "redo" : "undo";
  const opens = !file.folder && !expired;
  const offered = file.kind === "created" && !file.folder;
  return (
    <li>
      <div className="group/file group flex items-center pe-2 hover:bg-wash">
        <button
          type="button"
          disabled={!opens}
          aria-expanded={opens ? open : undefined}
          onClick={() => setOpen(!open)}
          className={`flex h-8 min-w-0 flex-1 items-center gap-2 ps-4 text-start text-sm -outline-offset-2 ${undone ? "text-faint" : ""}`}
        >
          <FileName file={file} /> {undone && <span className="shrink-0 text-xs">{t("receipt.undone")}</span>}
          {opens && <ChevronRight className={`-ms-1 size-3.5 text-faint ${open ? "rotate-90" : ""}`} />}
        </button>
        {!file.folder && <Mention key={file.state} path={file.path} />}
        {!expired && (
          <IconButton
            icon={undone ? Redo2 : Undo2}
            label={t(`restore.${direction}File`, { name })}
            onClick={() => onRestore({ direction, only: file.path })}
            className="pointer-fine:opacity-0 focus-visible:opacity-100 group-hover:opacity-100"
          />
        )}
        {offered && desktop && !undone && (
          <IconButton
            icon={FolderSearch}
            label={t("receipt.reveal", { name })}
            onClick={() => desktop?.reveal(file.path)}
          />
        )}
        {offered && !expired && (
          <DownloadLink
            href={versionUrl(of, file.path)}
            download={folderName(file.path)}
            label={t("receipt.download", { name })}
          />
        )}
      </div>
      {open && opens && (
        <div className="mb-1 border-y bg-sunken">
          <FileView of={of} file={file} />
        </div>
      )}
    </li>
  );
}

export function FileList({ files, ...rest }: Props & { files: Schemas["ChangedFile"][] }) {
  const { t } = useTranslation();
  const [limit, setLimit] = useState(AT_FIRST);
  const hidden = files.length - limit;
  return (
    <div className="py-1">
      <ul>
        {files.slice(0, limit).map((file) => (
          <FileRow key={file.path} file={file} {...rest} />
        ))}
      </ul>
      {hidden > 0 && (
        <button
          type="button"
          onClick={() => setLimit(limit + AT_A_TIME)}
          className="h-8 w-full ps-10 text-start text-accent text-sm -outline-offset-2 hover:bg-wash"
        >
          {t("receipt.more", { number: Math.min(hidden, AT_A_TIME) })}
        </button>
      )}
    </div>
  );
}
