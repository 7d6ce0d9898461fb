import { useMutation } from "@tanstack/react-query";
import { ChevronRight, Ellipsis, LogIn, LogOut, Pencil, Play, Power, RotateCw, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { Refusal } from "../../api/refusal";
import { Button, IconButton } from "../../ui/Button";
import { FormDialog } from "../../ui/FormDialog";
import { Menu, MenuItem, MenuSeparator } from "../../ui/Menu";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Approval } from "./Approval";
import { Log } from "./Log";
import { Inputs, SigningIn } from "./Needs";
import { ServerDialog } from "./ServerDialog";
import { about, address, type Server, start } from "./servers";
import { Tools } from "./Tools";

const COLOURS: Record<Server["state"], string> = {
  off: "text-faint",
  idle: "text-faint",
  starting: "text-faint",
  running: "text-good",
  failed: "text-bad",
  needs_approval: "text-warn",
  needs_input: "text-warn",
  needs_sign_in: "text-warn",
};

export function ServerRow({ server, administrator }: { server: Server; administrator: boolean }) {
  const { t } = useTranslation();
  const { id, name, state, enabled, definition, problem, tools } = server;
  const [dialog, setDialog] = useState<"edit" | "remove">();
  const [panel, setPanel] = useState<"tools" | "log">();
  const close = () => setDialog(undefined);
  const { mutate, error, isPending } = useMutation({ mutationFn: (act: () => Promise<unknown>) => act() });
  const params = about(id);
  const toggle = () =>
    mutate(() => api.PUT("/api/mcp/servers/{id}/enabled", { params, body: { enabled: !enabled } }));
  const restart = () => mutate(() => start(id, true));
  const signIn = () => mutate(() => api.POST("/api/mcp/servers/{id}/sign-in", { params }));
  const signOut = () => mutate(() => api.DELETE("/api/mcp/servers/{id}/sign-in", { params }));
  const usable = !["off", "needs_approval", "needs_input"].includes(state);
  const tab = (which: "tools" | "log", label: string) => (
    <Button
      look="quiet"
      aria-expanded={panel === which}
      onClick={() => setPanel(panel === which ? undefined : which)}
    >
      <ChevronRight className={`size-3.5 ${panel === which ? "rotate-90" : ""}`} />
      {label}
    </Button>
  );
  return (
    <li aria-label={name} className="flex flex-col gap-2 p-3">
      <div className="flex items-start gap-1">
        <div className="me-2 min-w-0 flex-1">
          <p className="wrap-anywhere font-medium">
            <span className="me-2">{name}</span>
            <span role="status" className={`inline-block font-normal text-xs ${COLOURS[state]}`}>
              {t(`mcp.${state}`)}
            </span>
          </p>
          <p title={address(definition)} className="truncate font-mono text-faint text-xs">
            {address(definition)}
          </p>
          {server.replaced && <p className="text-soft text-xs">{t("mcp.replaced")}</p>}
        </div>
        {state === "off" && <Button onClick={toggle}>{t("mcp.turnOn")}</Button>}
        {state === "needs_sign_in" && !server.sign_in_url && (
          <Button look="primary" busy={isPending} onClick={signIn}>
            {t("mcp.signIn")}
          </Button>
        )}
        {usable && state !== "needs_sign_in" && (
          <Button busy={state === "starting"} onClick={restart}>
            {state === "running" ? <RotateCw /> : state !== "starting" && <Play />}
            {t(state === "running" ? "mcp.restart" : "mcp.test")}
          </Button>
        )}
        <Menu trigger={<IconButton icon={Ellipsis} label={t("mcp.more", { name })} />}>
          <MenuItem icon={Power} label={t(enabled ? "mcp.turnOff" : "mcp.turnOn")} onSelect={toggle} />
          {server.signed_in && <MenuItem icon={LogOut} label={t("mcp.signOut")} onSelect={signOut} />}
          {!server.signed_in && usable && definition.url && (
            <MenuItem icon={LogIn} label={t("mcp.signIn")} onSelect={signIn} />
          )}
          {server.source === "user" && (
            <>
              <MenuItem icon={Pencil} label={t("mcp.edit")} onSelect={() => setDialog("edit")} />
              <MenuSeparator />
              <MenuItem icon={Trash2} label={t("mcp.remove")} onSelect={() => setDialog("remove")} />
            </>
          )}
        </Menu>
      </div>
      <ProblemNotice error={error ?? (problem && !server.sign_in_url ? new Refusal(problem) : null)} />
      {state === "needs_approval" && <Approval server={server} onDecline={toggle} />}
      {state === "needs_input" && <Inputs server={server} />}
      {server.sign_in_url && <SigningIn id={id} url={server.sign_in_url} onCancel={signOut} />}
      {state !== "needs_approval" && (
        <>
          <div className="-ms-2 -my-1 flex flex-wrap items-center gap-x-1">
            {tools !== null && tab("tools", t("mcp.tools", { count: tools }))}
            {tab("log", t("mcp.log"))}
            {server.suggested > 0 && panel !== "tools" && (
              <span className="ms-auto text-faint text-xs">
                {t("mcp.claims", { count: server.suggested })}
              </span>
            )}
          </div>
          {panel === "tools" && <Tools server={server} administrator={administrator} />}
          {panel === "log" && <Log server={server} />}
        </>
      )}
      {dialog === "edit" && <ServerDialog server={server} administrator={administrator} onClose={close} />}
      {dialog === "remove" && (
        <FormDialog
          title={t("mcp.removeTitle", { name })}
          confirm={t("mcp.removeConfirm")}
          act={() => api.DELETE("/api/mcp/servers/{id}", { params })}
          onClose={close}
        >
          <p className="text-soft">{t("mcp.removeLead")}</p>
        </FormDialog>
      )}
    </li>
  );
}
