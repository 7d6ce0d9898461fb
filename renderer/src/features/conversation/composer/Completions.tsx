import { useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../../api/client";
import { useCommands } from "../../../app/feature";
import { useWords } from "../../../locales/words";
import { isComposing, isSendKey } from "../../../ui/keys";
import { completing, type Offer } from "./commands";

function useOffers(wanted: boolean, inConversation: boolean): Offer[] {
  const say = useWords();
  const own = useCommands();
  const { data = [] } = useQuery({
    queryKey: ["commands"],
    queryFn: () => body(api.GET("/api/commands")),
    enabled: wanted,
  });
  if (!wanted) return [];
  const served = data
    .filter(({ name }) => !own.has(name))
    .map(({ name, argument, help }) => ({ name, argument: say(argument), help: say(help) }));
  const here = inConversation
    ? [...own].map(([name, { help }]) => ({ name, argument: "", help: help() }))
    : [];
  return [...served, ...here];
}

/** The list of commands above a composer, and what its text area needs to drive it. */
export function useCompletions(text: string, inConversation: boolean, write: (text: string) => void) {
  const { t } = useTranslation();
  const id = useId();
  const [choice, setChoice] = useState({ text, index: 0, dismissed: false });
  if (choice.text !== text) setChoice({ text, index: 0, dismissed: false });
  const offers = completing(text, useOffers(text.startsWith("/") && !choice.dismissed, inConversation));
  const active = offers[choice.index];
  const complete = ({ name }: Offer) => write(`/${name} `);

  /** Whether the key was the list's. */
  const take = ({ key, shiftKey, nativeEvent }: KeyboardEvent): boolean => {
    if (!active || isComposing(nativeEvent)) return false;
    const move = key === "ArrowDown" ? 1 : key === "ArrowUp" ? offers.length - 1 : undefined;
    if (move !== undefined) setChoice({ ...choice, index: (choice.index + move) % offers.length });
    else if (key === "Escape") setChoice({ ...choice, dismissed: true });
    else if (key === "Tab" && !shiftKey) complete(active);
    else if (isSendKey(nativeEvent) && text !== `/${active.name}`) complete(active);
    else return false;
    return true;
  };

  const list = active && (
    <div
      id={id}
      role="listbox"
      aria-label={t("composer.commands")}
      className={`floating absolute inset-x-0 p-1 ${inConversation ? "bottom-full mb-1.5" : "top-full mt-1.5"}`}
    >
      {offers.map((offer) => (
        <button
          key={offer.name}
          id={`${id}-${offer.name}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={offer === active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => complete(offer)}
          className="flex h-8 w-full items-center gap-3 rounded-md px-2 text-start text-sm hover:bg-wash aria-selected:bg-wash"
        >
          <span className="sm:min-w-46 shrink-0 font-medium">
            /{offer.name} <span className="font-normal text-faint">{offer.argument}</span>
          </span>
          <span className="truncate text-soft">{offer.help}</span>
        </button>
      ))}
    </div>
  );
  const aria = active && { "aria-controls": id, "aria-activedescendant": `${id}-${active.name}` };
  return { list, aria, take };
}
