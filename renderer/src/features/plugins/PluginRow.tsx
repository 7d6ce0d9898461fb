import { useMutation } from "@tanstack/react-query";
import { Settings2, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { useWords } from "../../locales/words";
import { Button, IconButton } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { FormDialog } from "../../ui/FormDialog";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { offer } from "./AddForm";
import { InstallDialog } from "./InstallDialog";
import { Permissions } from "./Permissions";
import { changePlugin, type Plugin, refreshPlugins } from "./queries";
import { SettingsDialog } from "./SettingsDialog";

const COLOURS = { on: "text-good", off: "text-faint", review: "text-warn", broken: "text-bad" };

export function PluginRow({ plugin }: { plugin: Plugin }) {
  const { t } = useTranslation();
  const say = useWords();
  const { id, state, origin, enabled, permissions } = plugin;
  const name = say(plugin.name);
  const [dialog, setDialog] = useState<"agree" | "settings" | "remove">();
  const close = () => setDialog(undefined);
  const toggle = useMutation({ mutationFn: () => changePlugin(id, { enabled: !enabled }) });
  const review = useMutation({ mutationFn: () => offer(plugin.folder, origin === "linked") });
  const asks = origin === "shipped" && permissions.some((permission) => permission.new);

  async function remove() {
    await api.DELETE("/api/plugins/{id}", { params: { path: { id } } });
    await refreshPlugins();
  }

  const facts = [
    plugin.version,
    origin !== "installed" && t(`plugins.${origin}`),
    ...plugin.surfaces.map((surface) => t(`plugins.${surface}`)),
    plugin.python && "Python",
  ];
  return (
    <li aria-label={name} className="flex flex-col gap-2 p-3">
      <div className="flex items-start gap-1">
        <div className="wrap-anywhere me-2 min-w-0 flex-1">
          <p className="font-medium">
            {name}
            <span className={`ms-2 font-normal text-xs ${COLOURS[state]}`}>{t(`plugins.${state}`)}</span>
          </p>
          {plugin.description && <p className="text-sm text-soft">{say(plugin.description)}</p>}
          <p className="text-faint text-xs">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <IconButton icon={Settings2} label={t("plugins.configure")} onClick={() => setDialog("settings")} />
        {origin !== "shipped" && (
          <IconButton icon={Trash2} label={t("plugins.remove")} onClick={() => setDialog("remove")} />
        )}
        <Button
          className="ms-1"
          busy={toggle.isPending}
          onClick={() => (asks && !enabled ? setDialog("agree") : toggle.mutate())}
        >
          {t(enabled ? "plugins.turnOff" : "plugins.turnOn")}
        </Button>
      </div>
      {plugin.problem && (
        <Caution>
          {say(plugin.problem)}
          {state === "review" && (
            <Button
              busy={review.isPending}
              onClick={() => (origin === "shipped" ? setDialog("agree") : review.mutate())}
            >
              {t("plugins.startReview")}
            </Button>
          )}
        </Caution>
      )}
      <ProblemNotice error={toggle.error ?? review.error} />
      {review.data && <InstallDialog {...review.data} onClose={review.reset} />}
      {dialog === "settings" && <SettingsDialog plugin={plugin} onClose={close} />}
      {dialog === "agree" && (
        <FormDialog
          title={name}
          confirm={t("plugins.turnOn")}
          act={() => changePlugin(id, { enabled: true, permissions: permissions.map((shown) => shown.name) })}
          onClose={close}
        >
          <Permissions plugin={plugin} update={state === "review"} />
        </FormDialog>
      )}
      {dialog === "remove" && (
        <FormDialog
          title={t("plugins.removeTitle", { name })}
          confirm={t("plugins.remove")}
          act={remove}
          onClose={close}
        >
          <p className="text-soft">
            {t(origin === "linked" ? "plugins.removeLinked" : "plugins.removeLead")}
          </p>
        </FormDialog>
      )}
    </li>
  );
}
