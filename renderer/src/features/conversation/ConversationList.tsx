import { useQuery } from "@tanstack/react-query";
import { CircleAlert, CirclePause, SquarePen } from "lucide-react";
import { type ReactNode, useId } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer } from "virtua";
import { useConnection } from "../../api/connection";
import { conversationsQuery } from "../../api/queries";
import type { Schemas, Status } from "../../api/types";
import { useSlot } from "../../app/feature";
import { HOME } from "../../app/navigation";
import { PageLink } from "../../app/PageLink";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Spinner } from "../../ui/Spinner";
import { expectOpening } from "./log/feed";

const MARKS: Partial<Record<Status, ReactNode>> = {
  running: <Spinner className="size-3.5 text-accent" />,
  waiting: <span className="m-0.75 block size-2 rounded-full bg-warn" />,
  interrupted: <CirclePause className="size-3.5 text-faint" />,
  failed: <CircleAlert className="size-3.5 text-bad" />,
};

function Entry({ conversation: { id, title, status } }: { conversation: Schemas["Conversation"] }) {
  const { t } = useTranslation();
  return (
    <PageLink page="conversation" id={id} title={title} onIntent={() => expectOpening(id)}>
      <span className="flex-1 truncate">{title || t("conversation.untitled")}</span>
      {MARKS[status] && (
        <span role="img" aria-label={t(`status.${status}`)} title={t(`status.${status}`)}>
          {MARKS[status]}
        </span>
      )}
    </PageLink>
  );
}

export function ConversationList() {
  const { t } = useTranslation();
  const heading = useId();
  const enabled = useConnection((connection) => connection.phase === "online");
  const { data, error, refetch } = useQuery({ ...conversationsQuery, enabled });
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
      <h2 id={heading} className="mt-4 mb-1 px-4 font-medium text-faint text-xs">
        {t("conversation.list")}
      </h2>
      <section
        aria-labelledby={heading}
        className="min-h-0 flex-1 overflow-y-auto px-2 [overflow-anchor:none]"
      >
        {data?.length === 0 && <p className="px-2 py-1 text-faint text-xs">{t("conversation.none")}</p>}
        {data ? (
          <Virtualizer data={data} itemSize={32}>
            {(conversation) => <Entry key={conversation.id} conversation={conversation} />}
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
