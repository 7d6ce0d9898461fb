import { useMutation } from "@tanstack/react-query";
import { lazy, Suspense, useEffect, useRef, useState } from "react";
import { socket } from "../../../api/connection";
import { projectsQuery, refresh } from "../../../api/queries";
import { useSlot } from "../../../app/feature";
import { isComposing } from "../../../ui/keys";
import { ProblemNotice } from "../../../ui/ProblemNotice";
import { AttachMenu } from "../../uploads/AttachMenu";
import { useAttaching } from "../../uploads/useAttaching";
import { ContextMeter } from "./ContextMeter";
import { draftOf, editDraft, isFilled, NEW_DRAFT, useDraftOutline } from "./drafts";
import { Held } from "./Held";
import { useHolds } from "./holding";
import { MessageInput } from "./MessageInput";
import { type Dialog, useOwnCommands } from "./ownCommands";
import { SendButtons } from "./SendButtons";
import { type Addressee, sendDraft } from "./sending";

const CommandDialog = lazy(() => import("./CommandDialog"));

interface Props {
  conversation?: Addressee;
  /** The conversation's status, mode and model are not known yet, so nothing can be sent. */
  loading?: boolean;
  onSent?: () => void;
}

export function Composer({ conversation, loading = false, onSent }: Props) {
  const key = conversation?.id ?? NEW_DRAFT;
  const { files, options, filled } = useDraftOutline(key);
  const held = useHolds((holds) => holds[key] !== undefined);
  const controls = useSlot("composerControl");
  const notes = useSlot("composerNote");
  const [dialog, setDialog] = useState<Dialog>();
  const commands = useOwnCommands(conversation, setDialog);
  const input = useRef<HTMLTextAreaElement>(null);
  const [error, setError] = useState<Error | null>(null);

  const reporting = { onMutate: () => setError(null), onError: setError };
  const send = useMutation({
    mutationFn: (later: boolean) => sendDraft(conversation, commands, later),
    onSuccess: onSent,
    // A refusal may be the first sign that the project or its folder has gone.
    onSettled: (_, error) => void (error && refresh(projectsQuery.queryKey)),
    ...reporting,
  });
  const { mutate: stop } = useMutation({
    mutationFn: () => socket.send({ type: "stop", conversation: key }),
    ...reporting,
  });

  const stoppable = conversation?.status === "running" || conversation?.status === "waiting";
  const busy = loading || held || send.isPending;
  const submit = (later: boolean) => {
    if (isFilled(draftOf(key)) && !busy) send.mutate(later);
    input.current?.focus();
  };
  const attaching = useAttaching(key, files, setError);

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
  return (
    <>
      <div
        className={`relative rounded-xl border bg-raised shadow-card transition-colors ${attaching.dropping ? "border-accent ring-3 ring-accent-wash" : "border-edge has-[textarea:focus]:border-accent/60"}`}
      >
        {error && (
          <div className="px-2 pt-2">
            <ProblemNotice error={error} />
          </div>
        )}
        {attaching.list}
        <MessageInput
          input={input}
          conversation={conversation}
          commands={commands}
          onSend={submit}
          onPaste={attaching.onPaste}
        />
        <Held draft={key} />
        <div className="flex items-center gap-0.5 p-2 pt-1">
          <AttachMenu onPick={attaching.add} />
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
      {dialog && (
        <Suspense>
          <CommandDialog
            dialog={dialog}
            conversation={key}
            commands={commands}
            onClose={() => setDialog(undefined)}
          />
        </Suspense>
      )}
      {notes.map(({ name, Part }) => (
        <Part key={name} />
      ))}
    </>
  );
}
