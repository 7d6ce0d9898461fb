import { type ReactNode, Suspense, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { PageLink } from "../../app/PageLink";
import { Loading } from "../../ui/Loading";
import { usePlaces } from "./settingsPage";

export function SettingsFrame({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const rows = useRef<HTMLUListElement>(null);
  // Each page is drawn afresh, which drops the focus of the row that led to it.
  useEffect(() => {
    const current = rows.current?.querySelector<HTMLElement>("[aria-current]");
    current?.scrollIntoView({ block: "nearest", inline: "center" });
    if (document.activeElement === document.body) current?.focus();
  }, []);
  return (
    <div className="@container flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 @max-3xl:flex-col">
        <nav
          aria-label={t("settings.title")}
          className="flex shrink-0 @3xl:w-48 @3xl:flex-col @3xl:border-e @max-3xl:border-b max-md:ps-10"
        >
          <h2 className="flex h-12 shrink-0 items-center px-4 font-semibold text-sm @max-3xl:sr-only">
            {t("settings.title")}
          </h2>
          <ul ref={rows} className="flex gap-0.5 overflow-auto px-2 pb-2 @3xl:flex-col @max-3xl:pt-2">
            {usePlaces().map(({ page, icon: Icon, title }) => (
              <li key={page} className="whitespace-nowrap">
                <PageLink page={page}>
                  <Icon />
                  {title(t)}
                </PageLink>
              </li>
            ))}
          </ul>
        </nav>
        {/* A section lays itself out by the window, which knows nothing of the two sidebars or the zoom. */}
        <div className="@container flex min-h-0 min-w-0 flex-1 flex-col max-md:[&>header]:ps-4 @max-2xl:[&_section]:grid-cols-1">
          <Suspense fallback={<Loading />}>{children}</Suspense>
        </div>
      </div>
    </div>
  );
}
