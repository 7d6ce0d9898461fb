import { useQuery } from "@tanstack/react-query";
import { ChevronDown, Plus, X } from "lucide-react";
import { type ComponentProps, type KeyboardEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { conversationsQuery } from "../../api/queries";
import { HOME, useNavigation } from "../../app/navigation";
import { IconButton } from "../../ui/Button";
import { expectOpening } from "../conversation/log/feed";
import { Mark } from "./Mark";
import { closeTabs, moveTab, onScreen, show, stepTab, useOpenTabs } from "./openTabs";
import { showMenu } from "./overlays";

const DRAGGED = "application/x-deskhand-tab";
/** Each page draws the strip afresh in its own header, and this is what one hands to the next. */
const carried = { scroll: 0, focus: false };

function Tab({
  selected,
  onClose,
  children,
  ...rest
}: ComponentProps<"button"> & { selected: boolean; onClose: () => void }) {
  const { t } = useTranslation();
  return (
    <button
      type="button"
      role="tab"
      aria-selected={selected}
      aria-keyshortcuts="Delete"
      tabIndex={selected ? 0 : -1}
      onMouseDown={(event) => event.button === 1 && event.preventDefault()}
      onAuxClick={(event) => event.button === 1 && onClose()}
      className="group flex h-8 w-44 min-w-28 items-center gap-1.5 rounded-lg ps-2.5 pe-1 text-start text-sm text-soft -outline-offset-2 hover:bg-wash aria-selected:bg-wash aria-selected:text-ink"
      {...rest}
    >
      {children}
      {/* A tab may hold no other control, so the keyboard closes it with Delete. */}
      <span
        aria-hidden
        title={t("tabs.close")}
        onClick={(event) => {
          event.stopPropagation();
          onClose();
        }}
        className="hidden size-5 shrink-0 place-items-center rounded-md text-faint hover:bg-wash hover:text-ink group-hover:grid group-aria-selected:grid"
      >
        <X className="size-3.5" />
      </span>
    </button>
  );
}

export function Tabs() {
  const { t } = useTranslation();
  const open = useOpenTabs((tabs) => tabs.open);
  const current = useNavigation(onScreen);
  const all = useQuery({ ...conversationsQuery, refetchOnMount: false }).data;
  const known = useMemo(() => {
    const ids = new Set(open);
    return new Map(all?.filter(({ id }) => ids.has(id)).map((each) => [each.id, each]));
  }, [all, open]);
  const strip = useRef<HTMLDivElement>(null);
  const [overflowing, setOverflowing] = useState(false);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the tabs are what is being measured.
  useLayoutEffect(() => {
    const element = strip.current as HTMLElement;
    const selected = element.querySelector<HTMLElement>("[aria-selected=true]");
    element.scrollLeft = carried.scroll;
    // The composer takes the focus as its page is drawn, so this has to come after.
    if (carried.focus) requestAnimationFrame(() => selected?.focus());
    carried.focus = false;
    const observer = new ResizeObserver(() => {
      setOverflowing(element.scrollWidth > element.clientWidth);
      selected?.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [open]);

  const leaveNew = () => show(open.at(-1));
  function onKeyDown(event: KeyboardEvent) {
    const by = ({ ArrowLeft: -1, ArrowRight: 1 } as const)[event.key];
    if (by && event.shiftKey && current) moveTab(current, open.indexOf(current) + by);
    else if (by) stepTab(by);
    else if (event.key === "Home" || event.key === "End") show(open.at(event.key === "Home" ? 0 : -1));
    else if (event.key !== "Delete" && event.key !== "Backspace") return;
    else if (current) closeTabs([current]);
    else leaveNew();
    event.preventDefault();
    carried.focus = useOpenTabs.getState().open !== open || onScreen(useNavigation.getState()) !== current;
  }

  return (
    <div className="flex min-w-0 flex-1 items-center gap-0.5">
      <div
        ref={strip}
        role="tablist"
        aria-label={t("tabs.title")}
        onKeyDown={onKeyDown}
        onWheel={(event) => event.currentTarget.scrollBy({ left: event.deltaY })}
        onScroll={(event) => {
          carried.scroll = event.currentTarget.scrollLeft;
        }}
        className="flex min-w-0 gap-0.5 overflow-x-auto [scrollbar-width:none]"
      >
        {open.map((id, index) => {
          const conversation = known.get(id);
          return (
            <Tab
              key={id}
              draggable
              title={conversation?.title}
              selected={id === current}
              onPointerDown={() => expectOpening(id)}
              onClick={() => show(id)}
              onClose={() => closeTabs([id])}
              onContextMenu={(event) => conversation && showMenu(event, { conversation, tab: true })}
              onDragStart={(event) => event.dataTransfer.setData(DRAGGED, id)}
              onDragOver={(event) => event.dataTransfer.types.includes(DRAGGED) && event.preventDefault()}
              onDrop={(event) => {
                const dragged = event.dataTransfer.getData(DRAGGED);
                if (open.includes(dragged)) moveTab(dragged, index);
              }}
            >
              {conversation && <Mark conversation={conversation} />}
              <span className="flex-1 truncate">{conversation?.title || t("common.loading")}</span>
            </Tab>
          );
        })}
        {!current && (
          <Tab selected onClose={leaveNew}>
            <span className="flex-1 truncate">{t("conversation.new")}</span>
          </Tab>
        )}
      </div>
      {overflowing && (
        <IconButton
          icon={ChevronDown}
          label={t("tabs.all")}
          aria-haspopup="menu"
          onClick={(event) => showMenu(event, { tabs: open.flatMap((id) => known.get(id) ?? []) })}
        />
      )}
      {current && <IconButton icon={Plus} label={t("tabs.another")} onClick={() => show(undefined)} />}
    </div>
  );
}

/** A conversation has the tabs in its header, and other pages have a header of their own. */
export function HomeTabs() {
  const home = useNavigation(({ page }) => page === HOME);
  const any = useOpenTabs(({ open }) => open.length > 0);
  if (!home || !any) return null;
  return (
    <div className="absolute inset-x-0 top-0 z-1 flex h-12 items-center border-b bg-page ps-12 pe-3 md:ps-2">
      <Tabs />
    </div>
  );
}
