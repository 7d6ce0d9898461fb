import { Inbox } from "lucide-react";
import { useTranslation } from "react-i18next";
import { PageLink } from "../../app/PageLink";
import { useWaiting } from "./waiting";

export function InboxLink() {
  const { t } = useTranslation();
  const count = useWaiting().data?.length ?? 0;
  return (
    <PageLink page="inbox">
      <Inbox />
      <span className="flex-1">{t("inbox.title")}</span>{" "}
      {count > 0 && (
        <span className="min-w-5 rounded-full bg-warn px-1.5 text-center font-medium text-page text-xs tabular-nums">
          {count}
        </span>
      )}
    </PageLink>
  );
}
