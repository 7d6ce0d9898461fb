import { FileText, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { openTab } from "../../app/panel";
import { IconButton } from "../../ui/Button";
import { DiffView } from "../../ui/DiffView";
import { Loaded } from "../../ui/Loaded";
import { type Shown, useDiff } from "./queries";

interface Props {
  conversation: string;
  active: boolean;
  top: string;
  shown: Shown;
  onClose: () => void;
}

export function ChangeDiff({ conversation, active, top, shown, onClose }: Props) {
  const { t } = useTranslation();
  const query = useDiff(conversation, shown, active);
  const buttons = (
    <>
      <IconButton
        icon={FileText}
        label={t("git.openFile")}
        onClick={() => openTab(conversation, { kind: "file", id: `${top}/${shown.path}` })}
      />
      <IconButton icon={X} label={t("git.closeDiff")} onClick={onClose} />
    </>
  );
  return (
    <Loaded query={query}>
      {(diff) =>
        diff ? (
          <DiffView diff={diff}>{buttons}</DiffView>
        ) : (
          <div className="flex h-10 shrink-0 items-center gap-1 ps-3 pe-1">
            <p className="flex-1 text-faint text-sm">{t("git.binary")}</p>
            {buttons}
          </div>
        )
      }
    </Loaded>
  );
}
