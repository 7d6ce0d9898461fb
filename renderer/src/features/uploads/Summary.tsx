import { FileArchive, FileText, Folder, Image } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";

const ICONS = { file: FileText, image: Image, folder: Folder, archive: FileArchive };
const UNITS = ["B", "kB", "MB", "GB"];

export const CHIP = "flex h-14 max-w-60 items-center gap-2.5 rounded-lg border px-3 text-start text-sm";

function byteSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), UNITS.length - 1);
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${UNITS[power]}`;
}

type Props = Partial<Omit<Schemas["UploadInfo"], "id">> & { detail?: string };

/** An attachment's icon and name, over its size or else a `detail`. */
export function Summary({ name, kind = "file", size = 0, files = 1, detail }: Props) {
  const { t } = useTranslation();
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
          {detail ?? count + byteSize(size)}
        </span>
      </span>
    </>
  );
}
