import { useMutation } from "@tanstack/react-query";
import { Paperclip } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { socket } from "../../../api/connection";
import { useCommands, useSlot } from "../../../app/feature";
import { IconButton } from "../../../ui/Button";
import { isComposing, isSendKey } from "../../../ui/keys";
import { ProblemNotice } from "../../../ui/ProblemNotice";
import { AttachedFiles } from "./AttachedFiles";
import { attach, overLimit } from "./attachments";
import { useCompletions } from "./Completions";
import { ContextMeter } from "./ContextMeter";
import { editDraft, NEW_DRAFT, useDraft } from "./drafts";
import { useFileDrop } from "./fileDrop";
import { SendButtons } from "./SendButtons";
import { type Addressee, sendDraft } from "./sending";

interface Props {
  conversation?: Addressee;
  /** The conversation's status, mode and model are not known yet, so nothing can be sent. */
  loading?: boolean;
  onSent?: () => void;
}

export function Composer({ conversation, loading = false, onSent }: Props) {
  const { t } = useTranslation();
  const key = conversation?.id ?? NEW_DRAFT;
  const { text, files, options } = useDraft(key);
  const controls = useSlot("composerControl");
  const notes = useSlot("composerNote");
  const commands = useCommands();
  const input = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<Error | null>(null);

  const reporting = { onMutate: () => setError(null), onError: setError };
  const send = useMutation({
    mutationFn: (later: boolean) => sendDraft(conversation, commands, later),
    onSuccess: onSent,
    ...reporting,
  });
  const { mutate: stop } = useMutation({
    mutationFn: () => socket.send({ type: "stop", conversation: key }),
    ...reporting,
  });

  const running = conversation?.status === "running";
  const waiting = conversation?.status === "waiting";
  const stoppable = running || waiting;
  const filled = text.trim() !== "" || files.length > 0;
  const busy = loading || send.isPending;
  const submit = (later: boolean) => {
    if (filled && !busy) send.mutate(later);
    input.current?.focus();
  };
  const addFiles = (added: File[]) => {
    const refusal = overLimit([...files.map(({ file }) => file), ...added]);
    setError(refusal);
    if (!refusal) editDraft(key, { files: [...files, ...added.map(attach)] });
  };
  const completions = useCompletions(text, conversation !== undefined, (text) => editDraft(key, { text }));
  const dropping = useFileDrop(addFiles);

  useEffect(() => {
    // On a touch screen, focus would cover half of the conversation with a keyboard.
    if (matchMedia("(pointer: coarse)").matches) return;
    input.current?.focus();
    input.current?.setSelectionRange(input.current.value.length, input.current.value.length);
  }, []);
  useEffect(() => {
    if (!stoppable) return;
    // Menus and dialogs mark the Escape that closes them as handled.
    const stopOnEscape = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !event.defaultPrevented && !event.repeat && !isComposing(event)) stop();
    };
    addEventListener("keydown", stopOnEscape);
    return () => removeEventListener("keydown", stopOnEscape);
  }, [stoppable, stop]);

  const shown = {
    workspace: options.workspace ?? conversation?.workspace,
    mode: stoppable ? conversation.mode : (options.mode ?? conversation?.mode),
    model: options.model ?? conversation?.model,
  };
  const placeholder = running ? "steer" : waiting ? "instead" : conversation ? "reply" : "first";
  return (
    <>
      <div
        className={`relative rounded-xl border bg-raised shadow-card transition-colors ${dropping ? "border-accent ring-3 ring-accent-wash" : "border-edge has-[textarea:focus]:border-accent/60"}`}
      >
        {completions.list}
        {error && (
          <div className="px-2 pt-2">
            <ProblemNotice error={error} />
          </div>
        )}
        <AttachedFiles
          files={files}
          onRemove={(removed) => editDraft(key, { files: files.filter((file) => file !== removed) })}
        />
        <textarea
          ref={input}
          aria-label={t("composer.message")}
          placeholder={t(`composer.${placeholder}`)}
          value={text}
          {...completions.aria}
          onChange={(event) => editDraft(key, { text: event.target.value })}
          onKeyDown={(event) => {
            if (completions.take(event)) return event.preventDefault();
            if (!isSendKey(event.nativeEvent)) return;
            event.preventDefault();
            submit(event.altKey);
          }}
          onPaste={(event) => {
            // Office programs put a picture of the copied cells beside their text, and the text is what is meant.
            const { files: pasted, types } = event.clipboardData;
            if (pasted.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
            event.preventDefault();
            addFiles([...pasted]);
          }}
          className={`field-sizing-content block max-h-[35dvh] w-full resize-none px-4 pt-3 pb-1 outline-none ${conversation ? "min-h-10" : "min-h-18"}`}
        />
        <div className="flex items-center gap-0.5 p-2 pt-1">
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={(event) => {
              addFiles([...(event.target.files ?? [])]);
              event.target.value = "";
            }}
          />
          <IconButton icon={Paperclip} label={t("composer.attach")} onClick={() => picker.current?.click()} />
          <div className={`me-1 flex min-w-0 flex-1 gap-0.5 ${loading ? "invisible" : ""}`}>
            {controls.map(({ name, Part }) => (
              <Part
                key={name}
                options={shown}
                conversation={conversation}
                onError={setError}
                onChange={(changes) => editDraft(key, { options: { ...options, ...changes } })}
              />
            ))}
            {conversation && <ContextMeter conversation={conversation} onSent={onSent} />}
          </div>
          <SendButtons
            status={conversation?.status}
            filled={filled}
            busy={busy}
            onSend={submit}
            onStop={() => stop()}
          />
        </div>
      </div>
      {notes.map(({ name, Part }) => (
        <Part key={name} />
      ))}
    </>
  );
}
