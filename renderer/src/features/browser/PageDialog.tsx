import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { Input } from "../../ui/Field";
import type { Send, State } from "./link";

/** The page's own alert, confirmation or prompt, which is no part of its picture. */
export function PageDialog({
  dialog,
  held,
  send,
}: {
  dialog: NonNullable<State["dialog"]>;
  held: boolean;
  send: Send;
}) {
  const { t } = useTranslation();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (held) form.current?.querySelector<HTMLElement>("input, [type=submit]")?.focus();
  }, [held]);
  return (
    <div className="absolute inset-0 flex items-start justify-center bg-scrim p-6">
      <form
        ref={form}
        aria-label={t("browser.dialog")}
        className="flex max-h-full w-full max-w-sm flex-col gap-3 rounded-lg border bg-raised p-4 text-sm shadow-float"
        onSubmit={(event) => {
          event.preventDefault();
          send("dialog", { accept: true, text: new FormData(event.currentTarget).get("text") ?? "" });
        }}
      >
        <p className="text-faint text-xs">{t("browser.dialog")}</p>
        <p className="wrap-anywhere min-h-0 overflow-y-auto whitespace-pre-wrap">{dialog.message}</p>
        {dialog.kind === "prompt" && (
          <Input name="text" aria-label={t("requests.answer")} defaultValue={dialog.default} />
        )}
        <div className="flex justify-end gap-2">
          {dialog.kind !== "alert" && (
            <Button onClick={() => send("dialog", { accept: false })}>{t("common.cancel")}</Button>
          )}
          <Button look="primary" type="submit">
            {t("browser.ok")}
          </Button>
        </div>
      </form>
    </div>
  );
}
