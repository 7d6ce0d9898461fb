import { type KeyboardEvent, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { isComposing } from "../../../ui/keys";
import { type Choice, type Place, useCommandChoices, useFileChoices } from "./offers";
import type { Command } from "./ownCommands";

interface Props {
  text: string;
  caret: number;
  commands: Map<string, Command>;
  inConversation: boolean;
  place?: Place;
  /** The text was not typed, and the arrow keys are in use. */
  hushed: boolean;
  write: (text: string, caret?: number) => void;
  send: () => void;
}

const reveal = (row: HTMLElement | null) => void row?.scrollIntoView({ block: "nearest" });

/** The list of commands or files by a composer, and what its text area needs to drive it. */
export function useCompletions({ text, caret, commands, inConversation, place, hushed, write, send }: Props) {
  const { t } = useTranslation();
  const id = useId();
  const [cursor, setCursor] = useState({ text, index: 0, dismissed: false });
  if (cursor.text !== text) setCursor({ text, index: 0, dismissed: false });
  const typed = cursor.dismissed || hushed ? "" : text;
  const named = useCommandChoices(typed, commands, inConversation, place);
  const files = useFileChoices(typed, caret, place);
  const choices = named.length > 0 ? named : files.choices;
  const index = Math.min(cursor.index, choices.length - 1);
  const active = choices[index];
  const complete = (choice: Choice, sending: boolean) => {
    write(choice.text, choice.caret);
    if (sending && choice.whole) send();
  };

  /** Whether the key was the list's. */
  const take = ({ key, shiftKey, nativeEvent }: KeyboardEvent): boolean => {
    if (isComposing(nativeEvent) || shiftKey) return false;
    const chooses = key === "Enter" || key === "Tab";
    if (chooses && files.stale) return true;
    if (!active) return false;
    const move = key === "ArrowDown" ? 1 : key === "ArrowUp" ? choices.length - 1 : undefined;
    if (move !== undefined) setCursor({ ...cursor, index: (index + move) % choices.length });
    else if (key === "Escape") setCursor({ ...cursor, dismissed: true });
    else if (chooses) complete(active, key === "Enter");
    else return false;
    return true;
  };

  const list = active && (
    <div
      id={id}
      role="listbox"
      tabIndex={0}
      aria-label={t(choices === named ? "composer.commands" : "composer.files")}
      className={`floating absolute inset-x-0 max-h-[min(21rem,40dvh)] scroll-py-1 overflow-y-auto p-1 ${inConversation ? "bottom-full mb-1.5" : "top-full mt-1.5"}`}
    >
      {choices.map((choice, row) => (
        <button
          key={choice.text}
          ref={row === index ? reveal : undefined}
          id={`${id}-${row}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={row === index}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => complete(choice, true)}
          className="flex h-8 w-full items-center gap-3 rounded-md px-2 text-start text-sm hover:bg-wash aria-selected:bg-wash"
        >
          <span className="max-w-full shrink-0 truncate font-medium sm:min-w-46">
            {choice.label} <span className="font-normal text-faint">{choice.hint}</span>
          </span>
          <span className="truncate text-soft">{choice.help}</span>
        </button>
      ))}
    </div>
  );
  const aria = active && { "aria-controls": id, "aria-activedescendant": `${id}-${index}` };
  return { list, aria, take };
}
