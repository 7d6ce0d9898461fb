import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { fileSize } from "../../locales/figures";
import { useWords } from "../../locales/words";
import { FormDialog } from "../../ui/FormDialog";
import { legible } from "../workbench/legible";
import { Permissions } from "./Permissions";
import { refreshPlugins } from "./queries";

export interface Offered {
  preview: Schemas["PluginPreview"];
  /** The folder to run it from, in place of a copy. */
  link?: string;
}

export function InstallDialog({
  preview,
  link,
  onClose,
  onDone,
}: Offered & { onClose: () => void; onDone?: () => void }) {
  const { t, i18n } = useTranslation();
  const say = useWords();
  const isTaken = useRef(false);
  function close() {
    const params = { path: { package: preview.package } };
    // The backend sweeps away what is left.
    if (!isTaken.current) api.DELETE("/api/plugins/preview/{package}", { params }).catch(() => {});
    onClose();
  }
  async function install() {
    isTaken.current = true;
    await api.POST("/api/plugins", { body: { package: preview.package, digest: preview.digest, link } });
    await refreshPlugins();
    onDone?.();
  }
  return (
    <FormDialog
      title={`${say(preview.name)} ${preview.version}`}
      confirm={t(preview.python ? "plugins.trustAndInstall" : "plugins.install")}
      act={install}
      onClose={close}
    >
      {preview.description && <p>{say(preview.description)}</p>}
      {preview.replaces !== null && (
        <p className="text-soft">{t("plugins.replaces", { id: preview.id, version: preview.replaces })}</p>
      )}
      {link && <p className="text-soft">{t("plugins.linking")}</p>}
      <Permissions plugin={preview} update={preview.replaces !== null} />
      <details open={preview.files.length <= 8}>
        <summary className="font-medium">{t("plugins.files", { count: preview.files.length })}</summary>
        <ul className="mt-1 rounded-lg border bg-sunken px-3 py-2 text-xs">
          {preview.files.map(({ path, size }) => (
            <li key={path} className="flex justify-between gap-4">
              <span className="font-mono">{legible(path)}</span>
              <span className="shrink-0 text-faint tabular-nums">{fileSize(i18n.language, size)}</span>
            </li>
          ))}
        </ul>
      </details>
    </FormDialog>
  );
}
