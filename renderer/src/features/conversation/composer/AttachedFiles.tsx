import { FileText, X } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { Attached } from "./attachments";

const Thumbnail = memo(function Thumbnail({ file }: { file: File }) {
  const show = (image: HTMLImageElement) => {
    const url = URL.createObjectURL(file);
    image.src = url;
    return () => URL.revokeObjectURL(url);
  };
  return <img ref={show} alt={file.name} className="size-14 rounded-lg border object-cover" />;
});

export function AttachedFiles({
  files,
  onRemove,
}: {
  files: Attached[];
  onRemove: (file: Attached) => void;
}) {
  const { t } = useTranslation();
  if (files.length === 0) return null;
  return (
    <ul className="flex flex-wrap gap-2 px-3 pt-3">
      {files.map((attached) => (
        <li key={attached.id} className="relative">
          {attached.file.type.startsWith("image/") ? (
            <Thumbnail file={attached.file} />
          ) : (
            <span className="flex h-14 max-w-48 items-center gap-2 rounded-lg border bg-sunken px-3 text-sm">
              <FileText className="text-faint" />
              <span className="truncate">{attached.file.name}</span>
            </span>
          )}
          <button
            type="button"
            aria-label={t("composer.remove", { name: attached.file.name })}
            onClick={() => onRemove(attached)}
            className="absolute -end-1.5 -top-1.5 grid size-5 place-items-center rounded-full border border-edge bg-raised text-soft hover:text-ink"
          >
            <X className="size-3" />
          </button>
        </li>
      ))}
    </ul>
  );
}
