import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer } from "virtua";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { Checkbox } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { Modal } from "../../ui/Modal";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { changesQuery, type RunName } from "./changes";
import { FileName } from "./FileName";
import { type Choice, candidates, isChosen, pathsToSend, type Restoring } from "./restoring";
import { useRestore } from "./useRestore";

const ROW = 32;

interface Props {
  of: RunName;
  restoring: Restoring;
  onClose: () => void;
}

function Choices({ of, restoring, changes, onClose }: Props & { changes: Schemas["RunChanges"] }) {
  const { t } = useTranslation();
  const { direction } = restoring;
  const restore = useRestore(of, direction);
  const [choice, setChoice] = useState<Choice>({ excluded: new Set(), uncertain: false });
  const files = useMemo(() => candidates(changes.files, restoring), [changes, restoring]);
  const chosen = files.filter((file) => isChosen(file, choice));
  const paths = useMemo(() => pathsToSend(files, choice), [files, choice]);
  const conflicts = chosen.filter(({ state }) => state === "conflict").length;
  const uncertain = files.filter((file) => file.uncertain).length;

  const toggle = (path: string) => {
    const excluded = new Set(choice.excluded);
    if (!excluded.delete(path)) excluded.add(path);
    setChoice({ ...choice, excluded });
  };
  const toggleAll = () =>
    setChoice({
      ...choice,
      excluded: new Set(choice.excluded.size > 0 ? [] : files.map(({ path }) => path)),
    });
  const submit = () => restore.mutate({ paths, uncertain: choice.uncertain }, { onSuccess: onClose });

  if (changes.expired || files.length === 0) {
    return (
      <p className="px-4 pb-4 text-sm text-soft">
        {t(changes.expired ? "receipt.expiredLead" : "restore.nothing")}
      </p>
    );
  }
  return (
    <>
      <div className="flex min-h-0 flex-col gap-3 overflow-y-auto px-4 pb-4">
        <p className="text-sm text-soft">{t(`restore.${direction}Lead`)}</p>
        {changes.head_moved && <Caution>{t("restore.headMoved")}</Caution>}
        {conflicts > 0 && <Caution>{t("restore.conflicts", { count: conflicts })}</Caution>}
        {uncertain > 0 && (
          <Caution>
            {t("restore.uncertain", { count: uncertain })}
            <Checkbox
              checked={choice.uncertain}
              onChange={(event) => setChoice({ ...choice, uncertain: event.target.checked })}
            >
              {t("restore.confirmUncertain")}
            </Checkbox>
          </Caution>
        )}
        <div className="shrink-0 overflow-hidden rounded-lg border">
          {files.length > 1 && (
            <Checkbox
              checked={choice.excluded.size === 0}
              onChange={toggleAll}
              className="h-8 border-b bg-sunken px-3 text-soft"
            >
              {t("restore.all")}
            </Checkbox>
          )}
          <div className="overflow-y-auto" style={{ height: Math.min(files.length, 8.5) * ROW }}>
            <Virtualizer data={files} itemSize={ROW}>
              {(file) => (
                <Checkbox
                  key={file.path}
                  checked={isChosen(file, choice)}
                  disabled={file.uncertain && !choice.uncertain}
                  onChange={() => toggle(file.path)}
                  className="h-8 px-3 hover:bg-wash"
                >
                  <FileName file={file} />
                  <span className="ms-auto shrink-0 text-faint text-xs">
                    {t(file.state === "conflict" ? "restore.keepBoth" : `restore.${direction}_${file.kind}`)}
                  </span>
                </Checkbox>
              )}
            </Virtualizer>
          </div>
        </div>
        <ProblemNotice error={restore.error} />
      </div>
      <div className="flex justify-end gap-2 border-t p-3">
        <Button onClick={onClose}>{t("common.cancel")}</Button>
        <Button look="primary" disabled={paths.length === 0} busy={restore.isPending} onClick={submit}>
          {t(`restore.${direction}Count`, { count: paths.length })}
        </Button>
      </div>
    </>
  );
}

/** The preview of an undo or a redo. */
export function RestoreDialog(props: Props) {
  const { t } = useTranslation();
  const { data, error, refetch, isFetchedAfterMount } = useQuery({
    ...changesQuery(props.of),
    refetchOnMount: "always",
  });
  // What the card fetched may be older than the user's last edit.
  const fresh = isFetchedAfterMount && !error ? data : undefined;
  return (
    <Modal title={t(`restore.${props.restoring.direction}Title`)} onClose={props.onClose}>
      <Loaded query={{ data: fresh, error, refetch }}>
        {(changes) => <Choices {...props} changes={changes} />}
      </Loaded>
    </Modal>
  );
}
