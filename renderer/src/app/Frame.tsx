import { PanelLeft } from "lucide-react";
import { Dialog } from "radix-ui";
import { Suspense } from "react";
import { useTranslation } from "react-i18next";
import { useConnection } from "../api/connection";
import { IconButton } from "../ui/Button";
import { Loading } from "../ui/Loading";
import { Spinner } from "../ui/Spinner";
import { CrashBoundary } from "./CrashBoundary";
import { useRegistered, useSlot } from "./feature";
import { HOME, showDrawer, useNavigation } from "./navigation";
import { Sidebar } from "./Sidebar";

function CurrentPage() {
  const { page, id } = useNavigation();
  const Page = useRegistered("pages", page);
  const Home = useRegistered("pages", HOME);
  const gates = useSlot("gate");
  const content =
    Page && page !== HOME ? (
      <Page id={id} />
    ) : (
      gates.reduceRight((inner, { name, Part }) => <Part key={name}>{inner}</Part>, Home && <Home id="" />)
    );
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

export function Frame() {
  const { t } = useTranslation();
  const phase = useConnection((connection) => connection.phase);
  return (
    <div className="flex h-dvh overflow-hidden">
      {useSlot("watcher").map(({ name, Part }) => (
        <Part key={name} />
      ))}
      <div className="max-md:hidden">
        <Sidebar />
      </div>
      <main className="relative flex min-w-0 flex-1 flex-col">
        <Drawer />
        {phase === "starting" ? <Loading label={t("connection.starting")} /> : <CurrentPage />}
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
