import { FileArchive, FileText, Folder, Image } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { fileSize } from "../../locales/figures";

const ICONS = { file: FileText, image: Image, folder: Folder, archive: FileArchive };

export const CHIP = "flex h-14 max-w-60 items-center gap-2.5 rounded-lg border px-3 text-start text-sm";

type Props = Partial<Omit<Schemas["UploadInfo"], "id">> & { detail?: string };

/** An attachment's icon and name, over its size or else a `detail`. */
export function Summary({ name, kind = "file", size = 0, files = 1, detail }: Props) {
  const { t, i18n } = useTranslation();
  const Icon = ICONS[kind];
  const count = kind === "folder" || kind === "archive" ? `${t("uploads.files", { count: files })} · ` : "";
  return (
    <>
      <Icon className="size-5 shrink-0 text-faint" />
      <span className="min-w-0">
        <span title={name} className="block truncate">
          {name}
        </span>
        <span className="block truncate text-soft text-xs tabular-nums">
          {detail ?? count + fileSize(i18n.language, size)}
        </span>
      </span>
    </>
  );
}
