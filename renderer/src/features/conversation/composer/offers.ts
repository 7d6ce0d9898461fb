import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, body } from "../../../api/client";
import { conversationQuery, setupQuery } from "../../../api/queries";
import { useWords } from "../../../locales/words";
import { completing, type Offer } from "./commands";
import { mentionAt, mentionOf } from "./mentions";
import { type Command, MODES } from "./ownCommands";

const FILES_SHOWN = 20;
const COMMANDS_SHOWN = 100;

/** A row of the list. Taking it makes `text` of the draft, and with Enter also sends one that is `whole`. */
export interface Choice {
  label: string;
  hint?: string;
  help: string;
  text: string;
  caret?: number;
  whole?: boolean;
}

/** Where files and commands are looked for. */
export type Place = { conversation: string } | { folder: string };

const commandsIn = (folder?: string) => body(api.GET("/api/commands", { params: { query: { folder } } }));

export function useCommandList(
  own: Map<string, Command>,
  place: Place | undefined,
  inConversation: boolean,
  wanted: boolean,
): Offer[] {
  const say = useWords();
  const id = place && "conversation" in place ? place.conversation : "";
  const workspace = useQuery({ ...conversationQuery(id), enabled: wanted && id !== "" }).data?.workspace;
  const folder = place && "folder" in place ? place.folder : workspace;
  const { data = [] } = useQuery({
    queryKey: ["commands", folder],
    // A folder that is gone still has the commands that every folder has.
    queryFn: () => commandsIn(folder).catch(() => commandsIn()),
    enabled: wanted,
    staleTime: 0,
  });
  if (!wanted) return [];
  const served = data
    .filter(({ name }) => !own.has(name))
    .map(({ name, argument, help }) => ({ name, argument: say(argument), help: say(help) }));
  const here = [...own]
    .filter(([, { anywhere }]) => anywhere || inConversation)
    .map(([name, { argument, help }]) => ({ name, argument: argument?.() ?? "", help: help() }));
  return [...served, ...here];
}

export function useCommandChoices(
  text: string,
  own: Map<string, Command>,
  inConversation: boolean,
  place?: Place,
): Choice[] {
  const { t } = useTranslation();
  const offers = useCommandList(own, place, inConversation, text.startsWith("/"));
  const [, name, typed = ""] = /^\/(mode|model) (\S*)$/.exec(text) ?? [];
  const models = useQuery({ ...setupQuery, enabled: name === "model" }).data?.models ?? [];
  const value = (label: string, help = "") => ({ label, help, text: `/${name} ${label}`, whole: true });
  if (name === "mode") {
    return MODES.filter((mode) => mode.startsWith(typed)).map((mode) =>
      value(mode, t(`modes.${mode}Detail`)),
    );
  }
  if (name === "model") {
    const matching = models.filter((model) => model.toLowerCase().includes(typed.toLowerCase()));
    return matching.sort((a, b) => Number(b === typed) - Number(a === typed)).map((model) => value(model));
  }
  return completing(text, offers)
    .slice(0, COMMANDS_SHOWN)
    .map(({ name, argument, help }) => ({
      label: `/${name}`,
      hint: argument,
      help,
      text: `/${name} `,
      whole: text === `/${name}` && !own.get(name)?.argument,
    }));
}

/** `stale` marks choices that were found for less than has now been typed. */
export function useFileChoices(text: string, caret: number, place?: Place) {
  const mention = place && mentionAt(text, caret);
  const query = { ...place, query: mention?.query, limit: FILES_SHOWN };
  const { data, isPlaceholderData, isLoading } = useQuery({
    queryKey: ["mentions", query],
    queryFn: ({ signal }) => body(api.GET("/api/workspace/find", { params: { query }, signal })),
    enabled: mention !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 5000,
  });
  if (!mention) return { choices: [], stale: false };
  const choices = (data ?? []).map(({ path, folder }): Choice => {
    const whole = folder ? `${path}/` : path;
    const cut = path.lastIndexOf("/") + 1;
    const head = `${text.slice(0, mention.start)}${mentionOf(whole)} `;
    const rest = text.slice(caret).replace(/^ /, "");
    return { label: whole.slice(cut), help: path.slice(0, cut), text: head + rest, caret: head.length };
  });
  return { choices, stale: isPlaceholderData || isLoading };
}
