import { use, useMemo } from "react";
import { api, body } from "../../../api/client";
import { Refusal } from "../../../api/refusal";
import type { Mode } from "../../../api/types";
import { type Feature, FeaturesContext, type RunOptions, useCommands } from "../../../app/feature";
import { HOME, navigate } from "../../../app/navigation";
import { i18n } from "../../../locales/i18n";
import { inBothLanguages } from "../../../locales/words";
import { draftOf, editDraft, NEW_DRAFT } from "./drafts";
import type { Addressee } from "./sending";

export const MODES: Mode[] = ["plan", "ask", "execute", "auto"];

export interface Command {
  argument?: () => string;
  help: () => string;
  /** It also works before there is a conversation, and then gets the new one's draft for an id. */
  anywhere?: boolean;
  run: (conversation: string, argument: string) => void | Promise<void>;
}

export type Dialog = { kind: "help" } | { kind: "undo"; run: string };

function choose(draft: string, changes: RunOptions): void {
  editDraft(draft, { options: { ...draftOf(draft).options, ...changes } });
}

async function setMode(draft: string, typed: string, underWay: boolean): Promise<void> {
  const mode = MODES.find((name) => name === typed.toLowerCase() || i18n.t(`modes.${name}`) === typed);
  if (!mode) throw new Refusal(inBothLanguages((t) => t("commands.noSuchMode")));
  if (underWay)
    await api.PUT("/api/conversations/{id}/mode", { params: { path: { id: draft } }, body: { mode } });
  choose(draft, { mode: underWay ? undefined : mode });
}

/** The Connections page gets the service's name for an id, by which its card knows to come forward. */
function connectionCommands(features: Feature[]): Record<string, Command> {
  const services = new Map(features.flatMap((feature) => Object.entries(feature.services ?? {})));
  const names = [...services.keys()];
  const command = (name: "connect" | "disconnect"): Command => ({
    anywhere: true,
    argument: () => names.join("|"),
    help: () => i18n.t(`connecting.${name}`),
    async run(_, typed) {
      const service = services.get(typed.toLowerCase());
      if (!service)
        throw new Refusal(inBothLanguages((t) => t("connecting.unknown", { name, names: names.join(", ") })));
      if (name === "disconnect") await service.disconnect();
      navigate("connections", typed.toLowerCase());
    },
  });
  return {
    connect: command("connect"),
    disconnect: command("disconnect"),
    mcp: { anywhere: true, help: () => i18n.t("connecting.mcp"), run: () => navigate("connections") },
  };
}

/** The commands that the app carries out: the features', and those about the composer itself. */
export function useOwnCommands(to: Addressee | undefined, show: (dialog: Dialog) => void) {
  const underWay = to?.status === "running" || to?.status === "waiting";
  const features = use(FeaturesContext);
  const own = useMemo(
    (): Record<string, Command> => ({
      help: { anywhere: true, help: () => i18n.t("commands.help"), run: () => show({ kind: "help" }) },
      new: {
        anywhere: true,
        help: () => i18n.t("commands.new"),
        run(_, text) {
          if (text) editDraft(NEW_DRAFT, { text });
          navigate(HOME);
        },
      },
      mode: {
        anywhere: true,
        argument: () => i18n.t("commands.name"),
        help: () => i18n.t("commands.mode"),
        run: (draft, typed) => setMode(draft, typed, underWay),
      },
      model: {
        anywhere: true,
        argument: () => i18n.t("commands.name"),
        help: () => i18n.t("commands.model"),
        run(draft, model) {
          if (!model) throw new Refusal(inBothLanguages((t) => t("commands.noModel")));
          choose(draft, { model });
        },
      },
      ...connectionCommands(features),
      undo: {
        help: () => i18n.t("commands.undo"),
        async run(id) {
          const { run } = await body(
            api.GET("/api/conversations/{id}/changes", { params: { path: { id } } }),
          );
          show({ kind: "undo", run });
        },
      },
    }),
    [underWay, show, features],
  );
  return new Map<string, Command>([...Object.entries(own), ...useCommands()]);
}
