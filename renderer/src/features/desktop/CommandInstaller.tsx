import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { useSetup } from "./queries";

export function CommandInstaller({ command }: { command: Schemas["ShellCommand"] }) {
  const { t } = useTranslation();
  const { mutate, isPending, error } = useSetup("/api/desktop/command");
  const { state, path, folder, found, on_path } = command;
  const installed = state === "installed";
  return (
    <>
      <div className="flex items-center gap-4">
        <div className="min-w-0 flex-1">
          <p className="font-medium text-sm">{t(installed ? "desktop.installed" : "desktop.absent")}</p>
          <p className="wrap-anywhere font-mono text-faint text-xs">{path}</p>
        </div>
        <Button busy={isPending} disabled={state === "foreign"} onClick={() => mutate(!installed)}>
          {t(installed ? "desktop.remove" : "desktop.install")}
        </Button>
      </div>
      {state === "foreign" && <Caution>{t("desktop.foreign")}</Caution>}
      {installed && !on_path && <Caution>{t("desktop.notOnPath", { folder })}</Caution>}
      {installed && on_path && found && <Caution>{t("desktop.shadowed", { found })}</Caution>}
      <ProblemNotice error={error} />
    </>
  );
}
