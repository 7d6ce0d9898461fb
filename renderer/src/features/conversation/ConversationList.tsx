import { useQuery } from "@tanstack/react-query";
import { SquarePen } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer } from "virtua";
import { useConnection } from "../../api/connection";
import { conversationsQuery, projectsQuery } from "../../api/queries";
import { useSlot } from "../../app/feature";
import { HOME } from "../../app/navigation";
import { PageLink } from "../../app/PageLink";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { ListRow } from "../projects/ListRow";
import { rowsOf, useFolds } from "../projects/rows";

export function ConversationList() {
  const { t } = useTranslation();
  const enabled = useConnection((connection) => connection.phase === "online");
  const { data, error, refetch } = useQuery({ ...conversationsQuery, enabled });
  const projects = useQuery({ ...projectsQuery, enabled });
  const folds = useFolds();
  const rows = useMemo(
    () => data && !projects.isPending && rowsOf(data, projects.data ?? [], folds),
    [data, projects.isPending, projects.data, folds],
  );
  return (
    <>
      <div className="px-2">
        <PageLink page={HOME}>
          <SquarePen />
          {t("conversation.new")}
        </PageLink>
        {useSlot("shortcut").map(({ name, Part }) => (
          <Part key={name} />
        ))}
      </div>
      <section
        aria-label={t("conversation.list")}
        className="mt-1 min-h-0 flex-1 overflow-y-auto px-2 [overflow-anchor:none]"
      >
        {rows ? (
          <Virtualizer data={rows} itemSize={32}>
            {(row) => <ListRow key={row.key} row={row} />}
          </Virtualizer>
        ) : (
          <ProblemNotice error={error}>
            <Button onClick={() => refetch()}>{t("common.tryAgain")}</Button>
          </ProblemNotice>
        )}
      </section>
    </>
  );
}
