import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer } from "virtua";
import type { Schemas } from "../../api/types";
import { Caution } from "../../ui/Caution";
import { Checkbox } from "../../ui/Field";
import { Scrollable } from "../../ui/Scrollable";
import { FileName } from "../receipts/FileName";
import { carryOut } from "./actions";
import { Confirmation, Quote } from "./Confirmation";
import type { GoingBack } from "./dialogs";

const ROW = 32;

export function GoBackDialog({ going, preview }: { going: GoingBack; preview: Schemas["RewindPreview"] }) {
  const { t } = useTranslation();
  const [files, setFiles] = useState(false);
  const [uncertain, setUncertain] = useState(false);
  const { changes, message, later_messages: later } = preview;
  const conflicts = changes.files.filter(({ state }) => state === "conflict").length;
  const doubtful = changes.files.filter((file) => file.uncertain).length;
  const wording = going.text === undefined ? going.action : "resend";

  const fate = (file: Schemas["ChangedFile"]) => {
    const stays = !files || file.lost || file.state === "conflict" || (file.uncertain && !uncertain);
    return t(stays ? "restore.keepBoth" : `restore.undo_${file.kind}`);
  };
  const act = () => carryOut(going, { message, files, uncertain });
  return (
    <Confirmation title={t(`history.${wording}Title`)} confirm={{ label: t(`history.${wording}`), act }}>
      <Quote text={going.text ?? preview.text} />
      <p className="text-soft">
        {t(`history.${going.action}Lead`)}
        {later > 0 && t("history.laterMessages", { count: later })}
      </p>
      {changes.files.length > 0 && (
        <div className="shrink-0 overflow-hidden rounded-lg border">
          <Checkbox
            checked={files}
            onChange={(event) => setFiles(event.target.checked)}
            className="h-9 border-b bg-sunken px-3 font-medium"
          >
            {t("history.undoFiles", { count: changes.files.length })}
          </Checkbox>
          <Scrollable style={{ height: Math.min(changes.files.length, 6.5) * ROW }}>
            <Virtualizer data={changes.files} itemSize={ROW}>
              {(file) => (
                <div key={file.path} className="flex h-8 items-center gap-2 px-3">
                  <FileName file={file} />
                  <span className="ms-auto shrink-0 text-faint text-xs">{fate(file)}</span>
                </div>
              )}
            </Virtualizer>
          </Scrollable>
        </div>
      )}
      {changes.expired && <Caution>{t("history.expired")}</Caution>}
      {files && changes.head_moved && <Caution>{t("restore.headMoved")}</Caution>}
      {files && conflicts > 0 && <Caution>{t("restore.conflicts", { count: conflicts })}</Caution>}
      {files && doubtful > 0 && (
        <Caution>
          {t("restore.uncertain", { count: doubtful })}
          <Checkbox checked={uncertain} onChange={(event) => setUncertain(event.target.checked)}>
            {t("restore.confirmUncertain")}
          </Checkbox>
        </Caution>
      )}
    </Confirmation>
  );
}
