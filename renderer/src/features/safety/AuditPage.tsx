import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { PageHeader } from "../../app/PageHeader";
import { Button, DownloadLink } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Scrollable } from "../../ui/Scrollable";
import { AuditFilters } from "./AuditFilters";
import { AuditTable } from "./AuditTable";
import { type AuditFilter, exportUrl } from "./auditFilter";

const PAGE = 100;

export function AuditPage() {
  const { t } = useTranslation();
  const [filter, setFilter] = useState<AuditFilter>({});
  const log = useInfiniteQuery({
    queryKey: ["audit", filter],
    queryFn: ({ pageParam: before }) =>
      body(api.GET("/api/audit", { params: { query: { ...filter, before, limit: PAGE } } })),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page[PAGE - 1]?.id,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <>
      <PageHeader title={t("audit.title")}>
        <div className="ms-auto flex gap-2">
          {(["csv", "json"] as const).map((format) => (
            <DownloadLink key={format} href={exportUrl(filter, format)} download={`deskhand-audit.${format}`}>
              <span className="max-sm:sr-only">{t("audit.export")}</span> {format.toUpperCase()}
            </DownloadLink>
          ))}
        </div>
      </PageHeader>
      <AuditFilters onChange={setFilter} />
      <Loaded query={log}>
        {({ pages }) =>
          pages[0]?.length ? (
            <Scrollable className="relative min-h-0 flex-1 border-t">
              <AuditTable entries={pages.flat()} />
              <div className="flex flex-col items-center gap-2 p-4">
                <ProblemNotice error={log.error} />
                {log.hasNextPage && (
                  <Button busy={log.isFetchingNextPage} onClick={() => log.fetchNextPage()}>
                    {t("audit.older")}
                  </Button>
                )}
              </div>
            </Scrollable>
          ) : (
            <p className="border-t p-12 text-center text-faint text-sm">
              {t(Object.keys(filter).length > 0 ? "audit.noMatch" : "audit.none")}
            </p>
          )
        }
      </Loaded>
    </>
  );
}
