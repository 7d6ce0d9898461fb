import { Folder } from "lucide-react";
import { useTranslation } from "react-i18next";
import { desktop } from "../../api/desktop";
import { Button } from "../../ui/Button";
import type { Source } from "./sources";

interface Props {
  folder: Source;
  onWorkspace: (path: string) => void;
  onAttach: () => void;
  onCancel: () => void;
}

/** A folder dropped before the first message is more often the place to work than something to copy. */
export default function FolderOffer({ folder, onWorkspace, onAttach, onCancel }: Props) {
  const { t } = useTranslation();
  const work = () => {
    const path = folder.file && desktop?.pathOf(folder.file);
    if (path) onWorkspace(path);
  };
  return (
    <div role="status" className="mx-2 mt-2 flex gap-2.5 rounded-lg border bg-sunken px-3 py-2.5 text-sm">
      <Folder className="mt-0.5 text-soft" />
      <div className="min-w-0 flex-1">
        <p className="wrap-break-word">{t("uploads.offer", { name: folder.name })}</p>
        <div className="mt-2 flex flex-wrap gap-2">
          <Button look="primary" onClick={work}>
            {t("uploads.workThere")}
          </Button>
          <Button onClick={onAttach}>{t("uploads.attachCopy")}</Button>
          <Button look="quiet" onClick={onCancel}>
            {t("common.cancel")}
          </Button>
        </div>
      </div>
    </div>
  );
}
