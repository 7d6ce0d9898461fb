import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { CornerLeftUp, Folder } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { queryClient } from "../../api/queries";
import { Button, IconButton } from "../../ui/Button";
import { Input } from "../../ui/Field";
import { isSendKey } from "../../ui/keys";
import { Loading } from "../../ui/Loading";
import { Modal } from "../../ui/Modal";
import { ProblemNotice } from "../../ui/ProblemNotice";

function folderQuery(path?: string) {
  return queryOptions({
    queryKey: ["folder", path],
    queryFn: () => body(api.GET("/api/folders", { params: { query: { path } } })),
    placeholderData: keepPreviousData,
  });
}

/** Picks one of the backend's folders, which a browser's own dialog cannot do. */
export function FolderBrowser({ start, onDone }: { start?: string; onDone: (path: string | null) => void }) {
  const { t } = useTranslation();
  const [path, setPath] = useState(start);
  const [typed, setTyped] = useState<string>();
  const { data: folder, error, isPending, isPlaceholderData } = useQuery(folderQuery(path));
  const shown = typed ?? (isPlaceholderData ? path : folder?.path) ?? path ?? "";

  // The first path arrives after the dialog has opened. Selected, it gives way to one that is typed or pasted.
  const input = useRef<HTMLInputElement>(null);
  const untouched = !isPending && path === start && typed === undefined;
  useLayoutEffect(() => {
    if (untouched) input.current?.select();
  }, [untouched]);

  const open = (next: string) => {
    setTyped(undefined);
    setPath(next.trim() || undefined);
  };
  const confirm = () => {
    open(shown);
    // A failure is drawn by the query above, which now has the same key.
    queryClient.fetchQuery(folderQuery(shown.trim() || undefined)).then(
      (found) => onDone(found.path),
      () => {},
    );
  };
  return (
    <Modal title={t("workspace.title")} onClose={() => onDone(null)}>
      <div className="flex flex-row-reverse gap-2 px-4 pb-3">
        <Input
          ref={input}
          aria-label={t("workspace.path")}
          value={shown}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => isSendKey(event.nativeEvent) && open(shown)}
        />
        <IconButton
          look="plain"
          icon={CornerLeftUp}
          label={t("workspace.up")}
          disabled={!folder?.parent}
          onClick={() => folder?.parent && open(folder.parent)}
        />
      </div>
      <div key={folder?.path} className="flex h-72 flex-col overflow-y-auto border-y p-2">
        {isPending && <Loading />}
        <ProblemNotice error={error} />
        {folder?.folders.length === 0 && <p className="m-auto text-faint text-sm">{t("workspace.empty")}</p>}
        {folder?.folders.map((name) => (
          <button
            key={name}
            type="button"
            onClick={() => open(`${folder.path.replace(/[\\/]$/, "")}/${name}`)}
            className="flex h-8 shrink-0 items-center gap-2.5 rounded-md px-2 text-sm hover:bg-wash"
          >
            <Folder className="text-faint" />
            <span className="truncate">{name}</span>
          </button>
        ))}
      </div>
      <div className="flex justify-end gap-2 px-4 py-3">
        <Button onClick={() => onDone(null)}>{t("common.cancel")}</Button>
        <Button look="primary" onClick={confirm}>
          {t("workspace.use")}
        </Button>
      </div>
    </Modal>
  );
}
