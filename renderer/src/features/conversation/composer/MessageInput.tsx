import { type ClipboardEventHandler, type RefObject, useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { usePreferences } from "../../../app/preferences";
import { isSendKey } from "../../../ui/keys";
import { useCompletions } from "./Completions";
import { editDraft, NEW_DRAFT, useDraft } from "./drafts";
import { useHolds } from "./holding";
import type { Command } from "./ownCommands";
import { useRecall } from "./recall";
import type { Addressee } from "./sending";

interface Props {
  input: RefObject<HTMLTextAreaElement | null>;
  conversation?: Addressee;
  commands: Map<string, Command>;
  onSend: (later: boolean) => void;
  onPaste: ClipboardEventHandler;
}

/** The only part of a conversation's page that a key draws again. */
export function MessageInput({ input, conversation, commands, onSend, onPaste }: Props) {
  const { t } = useTranslation();
  const key = conversation?.id ?? NEW_DRAFT;
  const { text, options } = useDraft(key);
  const held = useHolds((holds) => holds[key] !== undefined);
  const enterSends = usePreferences((preferences) => preferences.enterSends);
  const [caret, setCaret] = useState(text.length);
  const write = (text: string, caret = text.length) => {
    flushSync(() => {
      editDraft(key, { text });
      setCaret(caret);
    });
    input.current?.setSelectionRange(caret, caret);
  };
  const recall = useRecall(conversation?.id, text, write);
  const folder = options.workspace;
  const completions = useCompletions({
    text,
    caret,
    commands,
    inConversation: conversation !== undefined,
    place: conversation ? { conversation: key } : folder ? { folder } : undefined,
    hushed: recall.recalling || held,
    write,
    send: () => onSend(false),
  });

  useEffect(() => {
    // On a touch screen, focus would cover half of the conversation with a keyboard.
    if (matchMedia("(pointer: coarse)").matches) return;
    input.current?.focus();
    input.current?.setSelectionRange(input.current.value.length, input.current.value.length);
  }, [input]);

  const status = conversation?.status;
  const placeholder =
    status === "running" ? "steer" : status === "waiting" ? "instead" : status ? "reply" : "first";
  return (
    <>
      {completions.list}
      <textarea
        ref={input}
        aria-label={t("composer.message")}
        placeholder={t(`composer.${placeholder}`)}
        value={text}
        readOnly={held}
        {...completions.aria}
        onChange={({ target }) => {
          editDraft(key, { text: target.value });
          setCaret(target.selectionStart);
        }}
        onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
        onKeyDown={(event) => {
          if (completions.take(event) || (!held && recall.take(event))) return event.preventDefault();
          if (!isSendKey(event.nativeEvent, enterSends || event.altKey)) return;
          event.preventDefault();
          onSend(event.altKey);
        }}
        onPaste={onPaste}
        className={`field-sizing-content block max-h-[35dvh] w-full resize-none px-4 pt-3 pb-1 outline-none read-only:text-soft ${conversation ? "min-h-10" : "min-h-18"}`}
      />
    </>
  );
}
