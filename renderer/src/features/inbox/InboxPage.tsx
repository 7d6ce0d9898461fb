import { useQuery } from "@tanstack/react-query";
import { Bell, ChevronRight, Inbox } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { desktop } from "../../api/desktop";
import { conversationQuery } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { navigate } from "../../app/navigation";
import { OpenRequest } from "../../app/OpenRequest";
import { PageHeader } from "../../app/PageHeader";
import { moment } from "../../locales/figures";
import { Button } from "../../ui/Button";
import { folderName } from "../../ui/folderName";
import { Loaded } from "../../ui/Loaded";
import { useWaiting } from "./waiting";

function NotificationSwitch() {
  const { t } = useTranslation();
  const [permission, setPermission] = useState(globalThis.Notification?.permission);
  if (desktop) return null;
  if (permission === "denied")
    return <p className="ms-auto truncate text-faint text-xs">{t("inbox.blocked")}</p>;
  if (permission !== "default") return null;
  return (
    <Button
      look="quiet"
      className="ms-auto"
      onClick={() => Notification.requestPermission().then(setPermission)}
    >
      <Bell />
      {t("inbox.notify")}
    </Button>
  );
}

function Entry({ pending: { id, conversation, at, request } }: { pending: Schemas["PendingRequest"] }) {
  const { t, i18n } = useTranslation();
  const summary = useQuery(conversationQuery(conversation)).data;
  return (
    <li>
      <div className="flex items-center justify-between gap-3">
        <button
          type="button"
          onClick={() => navigate("conversation", conversation)}
          className="flex min-w-0 items-center gap-1 rounded-sm font-medium hover:underline"
        >
          <span className="truncate">{summary?.title || t("conversation.untitled")}</span>
          <ChevronRight className="size-3.5 text-faint" />
        </button>
        <p className="max-w-1/2 shrink-0 truncate text-faint text-xs">
          {summary && `${folderName(summary.workspace)} · `}
          {moment(i18n.language, at)}
        </p>
      </div>
      <OpenRequest id={id} request={request} />
    </li>
  );
}

export function InboxPage() {
  const { t } = useTranslation();
  return (
    <>
      <PageHeader title={t("inbox.title")}>
        <NotificationSwitch />
      </PageHeader>
      <Loaded query={useWaiting()}>
        {(waiting) =>
          waiting.length === 0 ? (
            <div className="m-auto flex max-w-sm flex-col items-center px-6 pb-16 text-center">
              <Inbox className="size-8 text-faint" />
              <h2 className="mt-3 font-medium">{t("inbox.empty")}</h2>
              <p className="mt-1 text-balance text-faint text-sm">{t("inbox.emptyLead")}</p>
            </div>
          ) : (
            <div className="overflow-y-auto">
              <ul className="column flex flex-col gap-8 py-6">
                {waiting.map((pending) => (
                  <Entry key={pending.id} pending={pending} />
                ))}
              </ul>
            </div>
          )
        }
      </Loaded>
    </>
  );
}
