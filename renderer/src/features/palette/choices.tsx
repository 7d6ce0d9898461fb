import type { TFunction } from "i18next";
import { Bot, Inbox, type LucideIcon, MessageSquare, User } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "../../app/navigation";
import { openAtMessage } from "../conversation/transcript/sought";
import { usePlaces } from "../settings/settingsPage";
import { useOffered } from "./actions";
import { type Hit, Marked, markedWords } from "./Marked";

/** A row of the palette. */
export interface Choice {
  id: string;
  icon: LucideIcon;
  title: ReactNode;
  detail?: ReactNode;
  at?: number;
  keys?: string;
  run: () => void;
}

type Named = Choice & { title: string };

function having(query: string, choices: Named[]): Named[] {
  const words = query.toLowerCase().split(/\s+/);
  return choices.filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
}

export function useActions(query: string): Choice[] {
  const { actions, conversation } = useOffered();
  const others = actions.filter(({ name }) => name !== "palette.open");
  return having(
    query,
    others.map(({ name, icon, title, keys, run }) => ({
      id: name,
      icon,
      title: title(),
      keys,
      run: () => run(conversation),
    })),
  );
}

export function usePages(query: string): Choice[] {
  const { t } = useTranslation();
  const inbox = { page: "inbox", icon: Inbox, title: (t: TFunction) => t("inbox.title") };
  return having(
    query,
    [inbox, ...usePlaces()].map(({ page, icon, title }) => ({
      id: `page/${page}`,
      icon,
      title: title(t),
      run: () => navigate(page),
    })),
  );
}

export function ofConversation(id: string, title: ReactNode, at: number): Choice {
  return { id, icon: MessageSquare, title, at, run: () => navigate("conversation", id) };
}

export function ofHit(hit: Hit): Choice {
  const { conversation, message, title, at } = hit;
  if (message === null) return ofConversation(conversation, <Marked hit={hit} />, at);
  return {
    id: `${conversation}/${message}`,
    icon: hit.kind === "user" ? User : Bot,
    title,
    detail: <Marked hit={hit} />,
    at,
    run: () => openAtMessage(conversation, message, markedWords(hit)),
  };
}
