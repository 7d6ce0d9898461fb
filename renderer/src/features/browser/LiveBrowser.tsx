import { useQuery } from "@tanstack/react-query";
import { AppWindow, Hand } from "lucide-react";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { Loading } from "../../ui/Loading";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Download } from "./Download";
import { forwardKeys, forwardPointer } from "./gestures";
import { type Send, useLink } from "./link";
import { PageDialog } from "./PageDialog";
import { browserQuery } from "./queries";
import { AddressBar, PageTabs } from "./Toolbar";
import { useTakeOver } from "./tab";

function Empty() {
  const { t } = useTranslation();
  const status = useQuery(browserQuery).data;
  const missing = status && !status.chosen;
  return (
    <div className="m-auto flex w-full max-w-sm flex-col items-center gap-1 px-6 text-center">
      <AppWindow className="mb-2 size-8 text-faint" />
      <h2 className="font-medium">{t(missing ? "browser.missing" : "browser.empty")}</h2>
      <p className="mb-3 text-balance text-faint text-sm">
        {t(missing ? "browser.missingLead" : "browser.emptyLead")}
      </p>
      {missing && <Download status={status} />}
    </div>
  );
}

/** Without a conversation it is the user's alone, and there is nobody to hand it back to. */
export default function LiveBrowser({ conversation, active }: { conversation?: string; active: boolean }) {
  const { t } = useTranslation();
  const canvas = useRef<HTMLCanvasElement>(null);
  const keys = useRef<HTMLInputElement>(null);
  const address = useRef<HTMLInputElement>(null);
  const { state, send, problem, ended, dismiss } = useLink(conversation, active, canvas);
  const askedFor = useTakeOver((asked) => conversation !== undefined && asked.conversation === conversation);
  const held = state?.held ?? false;
  const hasPage = Boolean(state?.tabs.length);
  const focusPage = () => keys.current?.focus({ preventScroll: true });
  const act: Send = (type, details) => {
    dismiss();
    send(type, details);
    if (type === "new_tab") address.current?.focus();
    if (type === "take" || type === "dialog") focusPage();
  };

  useEffect(() => {
    if (!askedFor || !state) return;
    useTakeOver.setState({ conversation: undefined });
    send("take");
    keys.current?.focus({ preventScroll: true });
  }, [askedFor, state, send]);

  useEffect(() => {
    if (!held || !canvas.current || !keys.current) return;
    const life = new AbortController();
    forwardPointer(canvas.current, keys.current, send, life.signal);
    forwardKeys(keys.current, send, () => address.current?.focus(), life.signal);
    return () => life.abort();
  }, [held, send]);

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      {state && hasPage && <PageTabs state={state} send={act} />}
      {state && <AddressBar ref={address} state={state} send={act} onGo={focusPage} />}
      {problem && (
        <div className="border-b p-2">
          <ProblemNotice error={problem}>
            {ended && <Button onClick={dismiss}>{t("common.tryAgain")}</Button>}
          </ProblemNotice>
        </div>
      )}
      <div className="relative flex min-h-0 flex-1 items-start justify-center overflow-clip bg-sunken">
        <canvas
          ref={canvas}
          width={0}
          height={0}
          role="img"
          aria-label={t("browser.picture")}
          hidden={!hasPage}
          onClick={() => held || act("take")}
          className={`max-h-full max-w-full ${held ? "touch-none" : "cursor-pointer shadow-card"}`}
        />
        <input
          ref={keys}
          aria-label={t("browser.keys")}
          readOnly={!held}
          tabIndex={held ? 0 : -1}
          autoComplete="off"
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
          className="peer pointer-events-none absolute start-0 top-0 h-5 w-px opacity-0"
        />
        {held && <div className="pointer-events-none absolute inset-0 border-accent peer-focus:border" />}
        {!hasPage && !ended && (
          <div className="flex size-full">{state && !state.loading ? <Empty /> : <Loading />}</div>
        )}
        {state?.dialog && (
          <PageDialog key={state.dialog.message} dialog={state.dialog} held={held} send={act} />
        )}
      </div>
      {conversation && (hasPage || held) && (
        <div
          className={`flex h-12 shrink-0 items-center gap-3 border-t px-3 ${held ? "bg-accent-wash" : ""}`}
        >
          <p role="status" className="line-clamp-2 min-w-0 flex-1 text-soft text-xs">
            {t(held ? "browser.yours" : "browser.theirs")}
          </p>
          <Button look={held ? "primary" : "plain"} onClick={() => act(held ? "give" : "take")}>
            {!held && <Hand />}
            {t(held ? "browser.handBack" : "browser.takeOver")}
          </Button>
        </div>
      )}
    </div>
  );
}
