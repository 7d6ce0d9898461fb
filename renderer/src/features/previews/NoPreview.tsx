import { File } from "lucide-react";
import { useTranslation } from "react-i18next";
import { fileSize } from "../../locales/figures";
import { DownloadLink } from "../../ui/Button";
import { legible } from "../workbench/legible";
import { bytesUrl, type Shown } from "./file";
import { fileName } from "./fileName";

export function NoPreview({
  file,
  why = "otherKind",
}: {
  file: Shown;
  why?: "otherKind" | "unreadable" | "locked";
}) {
  const { t, i18n } = useTranslation();
  return (
    <div className="m-auto flex max-w-sm flex-col items-center gap-1 p-6 text-center">
      <File className="mb-1 size-8! text-faint" />
      <p className="wrap-anywhere font-medium">{legible(fileName(file.path))}</p>
      <p className="text-faint text-sm">{fileSize(i18n.language, file.facts.size)}</p>
      <p className="mb-3 text-sm text-soft">{t(`preview.${why}`)}</p>
      <DownloadLink href={bytesUrl(file)} download="">
        {t("preview.download")}
      </DownloadLink>
    </div>
  );
}
