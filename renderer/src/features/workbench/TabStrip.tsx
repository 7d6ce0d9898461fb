import { File, X } from "lucide-react";
import { type KeyboardEvent, Suspense, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { type Panel, selectTab } from "../../app/panel";
import { askToClose, type Kinds, keyOf } from "./kinds";
import { legible } from "./legible";

/** From this many tabs on, the titles need the room of the icons. */
const CROWDED = 4;

interface Props {
  conversation: string;
  panel: Panel;
  kinds: Kinds;
  controls: string;
}

export function TabStrip({ conversation, panel: { tabs, active }, kinds, controls }: Props) {
  const { t } = useTranslation();
  const strip = useRef<HTMLDivElement>(null);
  const byKeyboard = useRef(false);

  // biome-ignore lint/correctness/useExhaustiveDependencies: closing a tab puts another at the same index.
  useEffect(() => {
    const chosen = strip.current?.children[active] as HTMLElement | undefined;
    chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (byKeyboard.current) chosen?.focus();
    byKeyboard.current = false;
  }, [active, tabs]);

  function onKeyDown(event: KeyboardEvent) {
    const tab = tabs[active];
    const to = { ArrowLeft: active - 1, ArrowRight: active + 1, Home: 0, End: -1 }[event.key];
    if (to !== undefined) selectTab(conversation, (to + tabs.length) % tabs.length);
    else if (tab && ["Delete", "Backspace"].includes(event.key)) void askToClose(kinds, conversation, tab);
    else return;
    event.preventDefault();
    byKeyboard.current = true;
  }

  return (
    <div
      ref={strip}
      role="tablist"
      aria-label={t("panel.tabs")}
      onKeyDown={onKeyDown}
      onBlur={(event) => {
        if (event.relatedTarget) byKeyboard.current = false;
      }}
      onWheel={(event) => event.currentTarget.scrollBy({ left: event.deltaY })}
      className="flex min-w-0 gap-0.5 overflow-x-auto [scrollbar-width:none]"
    >
      {tabs.map((tab, index) => {
        const { icon: Icon = File, title, Mark } = kinds.get(tab.kind) ?? {};
        const name = legible(title?.(tab) ?? tab.id);
        const close = () => askToClose(kinds, conversation, tab);
        return (
          <button
            key={keyOf(tab)}
            type="button"
            role="tab"
            aria-selected={index === active}
            aria-controls={index === active ? controls : undefined}
            aria-keyshortcuts="Delete"
            tabIndex={index === active ? 0 : -1}
            title={tab.id.includes("/") ? legible(tab.id) : name}
            onClick={() => selectTab(conversation, index)}
            onMouseDown={(event) => event.button === 1 && event.preventDefault()}
            onAuxClick={(event) => event.button === 1 && close()}
            className="group relative flex h-8 min-w-16 max-w-48 items-center gap-1.5 rounded-lg px-2 text-sm text-soft -outline-offset-2 hover:bg-wash pointer-coarse:shrink-0 aria-selected:shrink-0 aria-selected:bg-wash aria-selected:pe-1 aria-selected:text-ink"
          >
            {(index === active || tabs.length < CROWDED) && <Icon className="size-3.5" />}
            <span className="truncate">{name}</span>
            <Suspense>{Mark && <Mark conversation={conversation} tab={tab} />}</Suspense>
            {/* A tab may hold no other control, so the keyboard closes it with Delete. */}
            <span
              aria-hidden
              title={t("panel.closeTab")}
              onClick={(event) => {
                event.stopPropagation();
                void close();
              }}
              className="end-1 grid size-5 shrink-0 place-items-center rounded-md text-faint pointer-fine:group-aria-[selected=false]:absolute pointer-fine:group-aria-[selected=false]:bg-page pointer-fine:opacity-0 hover:bg-wash hover:text-ink group-hover:opacity-100 group-aria-selected:opacity-100"
            >
              <X className="size-3.5" />
            </span>
          </button>
        );
      })}
    </div>
  );
}
