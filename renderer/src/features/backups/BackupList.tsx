import { useMutation, useQuery } from "@tanstack/react-query";
import { Trash2, Upload } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { fileSize } from "../../locales/figures";
import { Button, DownloadLink, IconButton } from "../../ui/Button";
import { Field, Input } from "../../ui/Field";
import { FormDialog } from "../../ui/FormDialog";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { backupsQuery, refreshBackups, restore, sendBackup } from "./requests";

type Backup = Schemas["Backup"];
type Asking = { to: "restore" | "remove"; backup: Backup };

const when = (language: string, { at }: Backup) =>
  new Date(at * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" });

function Question({ to, backup, onClose }: Asking & { onClose: () => void }) {
  const { t, i18n } = useTranslation();
  const [passphrase, setPassphrase] = useState("");
  const { name } = backup;
  const remove = () =>
    api.DELETE("/api/backups/files/{name}", { params: { path: { name } } }).then(refreshBackups);
  return (
    <FormDialog
      title={t(`data.${to}Title`, { time: when(i18n.language, backup) })}
      confirm={t(`data.${to}`)}
      act={to === "remove" ? remove : () => restore(name, passphrase || null)}
      onClose={onClose}
    >
      <p className="text-soft">{t(to === "remove" ? "data.removeLead" : "data.restoreWarning")}</p>
      {to === "restore" && backup.sealed && (
        <Field label={t("backup.passphrase")} hint={t("data.passphraseHint")}>
          {(control) => (
            <Input
              {...control}
              type="password"
              value={passphrase}
              onChange={({ target }) => setPassphrase(target.value)}
            />
          )}
        </Field>
      )}
    </FormDialog>
  );
}

function Row({ backup, ask }: { backup: Backup; ask: (asking: Asking) => void }) {
  const { t, i18n } = useTranslation();
  const { name, kind, size, sealed } = backup;
  const facts = [t(`data.${kind}Kind`), size && fileSize(i18n.language, size), sealed && t("data.sealed")];
  return (
    <li className="flex items-center gap-1 py-2 ps-3 pe-2">
      <div className="min-w-0 flex-1" title={backup.path}>
        <p>{when(i18n.language, backup)}</p>
        <p className="truncate text-faint text-xs">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {kind === "backup" && (
        <DownloadLink
          href={`/api/backups/files/${encodeURIComponent(name)}`}
          download={name}
          label={t("data.download")}
        />
      )}
      <IconButton icon={Trash2} label={t("data.remove")} onClick={() => ask({ to: "remove", backup })} />
      <Button onClick={() => ask({ to: "restore", backup })}>{t("data.restore")}…</Button>
    </li>
  );
}

export function BackupList() {
  const { t } = useTranslation();
  const picker = useRef<HTMLInputElement>(null);
  const [asking, ask] = useState<Asking>();
  const [share, setShare] = useState(0);
  const send = useMutation({
    mutationFn: (file: File) => sendBackup(file, setShare),
    onSuccess(backup) {
      ask({ to: "restore", backup });
      void refreshBackups();
    },
  });
  return (
    <>
      <Loaded query={useQuery(backupsQuery)}>
        {(backups) =>
          backups.length === 0 ? (
            <p className="text-faint text-sm">{t("data.none")}</p>
          ) : (
            <ul className="divide-y rounded-lg border text-sm">
              {backups.map((backup) => (
                <Row key={backup.name} backup={backup} ask={ask} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <input
        ref={picker}
        hidden
        type="file"
        onChange={({ target }) => {
          if (target.files?.[0]) send.mutate(target.files[0]);
          target.value = "";
        }}
      />
      <Button className="self-start" busy={send.isPending} onClick={() => picker.current?.click()}>
        {!send.isPending && <Upload />}
        {send.isPending ? t("data.sending", { percent: Math.floor(share * 100) }) : t("data.chooseFile")}
      </Button>
      <ProblemNotice error={send.error} />
      {asking && <Question {...asking} onClose={() => ask(undefined)} />}
    </>
  );
}
