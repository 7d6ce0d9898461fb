import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { usePreferences } from "../../app/preferences";
import { Button } from "../../ui/Button";
import { isComposing, isSendKey } from "../../ui/keys";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { goBack } from "./actions";

interface Props {
  conversation: string;
  message: number;
  text: string;
  close: () => void;
}

function focusAtEnd(input: HTMLTextAreaElement | null): void {
  input?.focus();
  input?.setSelectionRange(input.value.length, input.value.length);
}

export function MessageEditor({ conversation, message, text: original, close }: Props) {
  const { t } = useTranslation();
  const [text, setText] = useState(original);
  const resend = useMutation({
    mutationFn: () => goBack({ conversation, message, action: "retry", text: text.trim(), onDone: close }),
  });
  return (
    <form
      className="flex flex-col gap-2 rounded-xl border border-edge bg-raised p-2 shadow-card has-[textarea:focus]:border-accent/60"
      onSubmit={(event) => {
        event.preventDefault();
        if (!resend.isPending) resend.mutate();
      }}
    >
      <textarea
        ref={focusAtEnd}
        aria-label={t("history.editing")}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (isSendKey(event.nativeEvent, usePreferences.getState().enterSends)) {
            event.preventDefault();
            event.currentTarget.form?.requestSubmit();
          } else if (event.key === "Escape" && !isComposing(event.nativeEvent)) {
            // Elsewhere, Escape stops a run that waits.
            event.preventDefault();
            event.stopPropagation();
            close();
          }
        }}
        className="field-sizing-content max-h-80 min-h-12 w-full resize-none px-1.5 py-1 outline-none"
      />
      <ProblemNotice error={resend.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={close}>{t("common.cancel")}</Button>
        <Button type="submit" look="primary" busy={resend.isPending}>
          {t("history.resend")}
        </Button>
      </div>
    </form>
  );
}
