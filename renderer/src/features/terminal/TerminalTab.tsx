import type { Terminal } from "@xterm/xterm";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { PanelTab } from "../../app/panel";
import { Button } from "../../ui/Button";
import { Loading } from "../../ui/Loading";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { link, type Standing } from "./link";
import { openScreen } from "./screen";
import { nameOf, useTerminals } from "./tabs";

interface Props {
  conversation: string;
  tab: PanelTab;
  active: boolean;
}

function Attempt({ conversation, tab: { id }, active, onRetry }: Props & { onRetry: () => void }) {
  const { t } = useTranslation();
  const host = useRef<HTMLDivElement>(null);
  const [screen, setScreen] = useState<Terminal>();
  const [standing, setStanding] = useState<Standing>({ phase: "starting" });
  const askedFor = useTerminals((state) => state.askedFor === nameOf(conversation, id));
  const closing = useTerminals((state) => state.closing === nameOf(conversation, id));
  const started = standing.phase !== "starting";

  useEffect(() => {
    if (!host.current) return;
    const life = new AbortController();
    const opened = openScreen(host.current, life.signal);
    link(opened, { conversation, id }, setStanding, life.signal);
    setScreen(opened);
    return () => life.abort();
  }, [conversation, id]);

  useEffect(() => screen?.textarea?.setAttribute("aria-label", t("terminal.input")), [screen, t]);

  useEffect(() => {
    const wasClicked = document.activeElement?.matches("section [role=tab]:not(:focus-visible)");
    if (!active || !screen || !(askedFor || wasClicked)) return;
    screen.focus();
    // Asked for until then, since the menu that opened it takes the focus back as it closes.
    if (started && askedFor) useTerminals.setState({ askedFor: undefined });
  }, [active, askedFor, screen, started]);

  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      {standing.phase === "ended" && !closing && (
        <div className="p-3">
          <ProblemNotice error={standing.refusal ?? new Error(t("terminal.closed"))}>
            <Button onClick={onRetry}>{t("terminal.reopen")}</Button>
          </ProblemNotice>
        </div>
      )}
      <div inert={standing.phase === "ended"} className="min-h-0 flex-1 overflow-hidden py-2 ps-3">
        <div
          ref={host}
          className="h-full font-mono [&_.slider]:start-1! [&_.slider]:w-1.5! [&_.slider]:rounded-full [&_.xterm-viewport]:bg-transparent!"
        />
      </div>
      {!started && (
        <div className="pointer-events-none absolute inset-0 flex">
          <Loading label={t("terminal.starting")} />
        </div>
      )}
      {standing.phase === "exited" && (
        <p role="status" className="border-t bg-sunken px-3 py-2 text-sm text-soft">
          {standing.code ? t("terminal.failed", { code: standing.code }) : t("terminal.exited")}
        </p>
      )}
    </div>
  );
}

export default function TerminalTab(props: Props) {
  const [attempt, setAttempt] = useState(0);
  function retry() {
    useTerminals.setState({ askedFor: nameOf(props.conversation, props.tab.id) });
    setAttempt(attempt + 1);
  }
  return <Attempt key={attempt} {...props} onRetry={retry} />;
}
