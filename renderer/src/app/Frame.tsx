import { PanelLeft, PanelLeftClose } from "lucide-react";
import { Dialog } from "radix-ui";
import { Suspense } from "react";
import { useTranslation } from "react-i18next";
import { useConnection } from "../api/connection";
import { IconButton } from "../ui/Button";
import { Loading } from "../ui/Loading";
import { Spinner } from "../ui/Spinner";
import { CrashBoundary } from "./CrashBoundary";
import { useRegistered, useSlot } from "./feature";
import { toggleSidebar, useLayout } from "./layout";
import { HOME, showDrawer, useNavigation } from "./navigation";
import { Sidebar } from "./Sidebar";

const CONVERSATION = "conversation";

function CurrentPage() {
  const { page, id } = useNavigation();
  const Page = useRegistered("pages", page);
  const Home = useRegistered("pages", HOME);
  const gates = useSlot("gate");
  const besides = useSlot("beside").filter(() => page === CONVERSATION);
  const content =
    Page && page !== HOME
      ? besides.reduceRight(
          (inner, { name, Part }) => (
            <Part key={name} conversation={id}>
              {inner}
            </Part>
          ),
          <Page id={id} />,
        )
      : gates.reduceRight((inner, { name, Part }) => <Part key={name}>{inner}</Part>, Home && <Home id="" />);
  return (
    <CrashBoundary key={`${page}/${id}`}>
      <Suspense fallback={<Loading />}>{content}</Suspense>
    </CrashBoundary>
  );
}

function Drawer() {
  const { t } = useTranslation();
  const open = useNavigation((navigation) => navigation.drawer);
  return (
    <Dialog.Root open={open} onOpenChange={showDrawer}>
      <Dialog.Trigger asChild>
        <IconButton
          icon={PanelLeft}
          label={t("frame.menu")}
          className="absolute start-2 top-2 z-10 md:hidden"
        />
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-20 bg-scrim" />
        <Dialog.Content aria-describedby={undefined} className="fixed inset-y-0 start-0 z-20 outline-none">
          <Dialog.Title className="sr-only">{t("frame.menu")}</Dialog.Title>
          <Sidebar />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function CollapsibleSidebar() {
  const { t } = useTranslation();
  const collapsed = useLayout((layout) => layout.sidebarCollapsed);
  return (
    <div className={`relative shrink-0 max-md:hidden ${collapsed ? "w-12 border-e bg-side" : ""}`}>
      <IconButton
        icon={collapsed ? PanelLeft : PanelLeftClose}
        label={t(collapsed ? "layout.showSidebar" : "layout.hideSidebar")}
        onClick={toggleSidebar}
        className="absolute end-2 top-2"
      />
      {!collapsed && <Sidebar />}
    </div>
  );
}

export function Frame() {
  const { t } = useTranslation();
  const phase = useConnection((connection) => connection.phase);
  const strips = useSlot("tabStrip");
  return (
    <div className="flex h-dvh overflow-hidden">
      {useSlot("watcher").map(({ name, Part }) => (
        <Part key={name} />
      ))}
      <CollapsibleSidebar />
      <main className="relative flex min-w-0 flex-1 flex-col">
        {strips.map(({ name, Part }) => phase !== "starting" && <Part key={name} />)}
        <div className="relative flex min-h-0 flex-1 flex-col">
          <Drawer />
          {phase === "starting" ? <Loading label={t("connection.starting")} /> : <CurrentPage />}
        </div>
        {phase === "reconnecting" && (
          <p
            role="status"
            className="absolute top-14 left-1/2 z-10 flex -translate-x-1/2 items-center gap-2 rounded-full border bg-raised px-3 py-1 text-soft text-xs shadow-card"
          >
            <Spinner className="size-3.5" />
            {t("connection.reconnecting")}
          </p>
        )}
      </main>
    </div>
  );
}
