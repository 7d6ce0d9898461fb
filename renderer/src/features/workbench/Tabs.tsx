import { PanelRightClose, Plus } from "lucide-react";
import { Suspense, useId } from "react";
import { useTranslation } from "react-i18next";
import { CrashBoundary } from "../../app/CrashBoundary";
import type { PanelTabKind } from "../../app/feature";
import { NO_PANEL, openTab, type PanelTab, showPanel, usePanels } from "../../app/panel";
import { IconButton } from "../../ui/Button";
import { Loading } from "../../ui/Loading";
import { Menu, MenuItem } from "../../ui/Menu";
import { keyOf, useKinds } from "./kinds";
import { useOnceWanted } from "./once";
import { TabStrip } from "./TabStrip";

interface ContentProps {
  conversation: string;
  tab: PanelTab;
  kind: PanelTabKind;
  active: boolean;
  id?: string;
}

/** Drawn when first chosen, and from then on only hidden, with its size, so that it keeps its place. */
function Content({ conversation, tab, kind, active, id }: ContentProps) {
  const wanted = useOnceWanted(active);
  return (
    <div
      id={id}
      role="tabpanel"
      aria-label={kind.title(tab)}
      inert={!active}
      className={`absolute inset-0 flex flex-col overflow-hidden ${active ? "" : "invisible opacity-0"}`}
    >
      <CrashBoundary>
        <Suspense fallback={<Loading />}>
          {wanted ? <kind.Part conversation={conversation} tab={tab} active={active} /> : <Loading />}
        </Suspense>
      </CrashBoundary>
    </div>
  );
}

export function Tabs({ conversation }: { conversation: string }) {
  const { t } = useTranslation();
  const panel = usePanels((panels) => panels[conversation] ?? NO_PANEL);
  const kinds = useKinds();
  const shown = useId();
  return (
    <section
      aria-label={t("panel.title")}
      data-panel={conversation}
      // Outside the panel, Escape stops the run.
      onKeyDown={(event) => event.key === "Escape" && event.stopPropagation()}
      className="flex h-full flex-col"
    >
      <div className="flex h-12 shrink-0 items-center gap-0.5 border-b px-2">
        <TabStrip conversation={conversation} panel={panel} kinds={kinds} controls={shown} />
        <Menu trigger={<IconButton icon={Plus} label={t("panel.newTab")} />}>
          {[...kinds].map(
            ([kind, { icon, title, launch }]) =>
              launch && (
                <MenuItem
                  key={kind}
                  icon={icon}
                  label={title({ kind, id: "" })}
                  onSelect={() => openTab(conversation, { kind, id: launch(conversation) })}
                />
              ),
          )}
          <Suspense>
            {[...kinds].map(
              ([kind, { Launchers }]) => Launchers && <Launchers key={kind} conversation={conversation} />,
            )}
          </Suspense>
        </Menu>
        <IconButton
          icon={PanelRightClose}
          label={t("panel.hide")}
          onClick={() => showPanel(conversation, false)}
          className="ms-auto md:hidden"
        />
      </div>
      <div className="relative min-h-0 flex-1">
        {panel.tabs.map((tab, index) => {
          const kind = kinds.get(tab.kind);
          const chosen = index === panel.active;
          return (
            kind && (
              <Content
                key={keyOf(tab)}
                id={chosen ? shown : undefined}
                conversation={conversation}
                tab={tab}
                kind={kind}
                active={chosen && panel.open}
              />
            )
          );
        })}
      </div>
    </section>
  );
}
