import { CircleAlert, CirclePause } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas, Status } from "../../api/types";
import { useNavigation } from "../../app/navigation";
import { Spinner } from "../../ui/Spinner";
import { onScreen, useOpenTabs } from "./openTabs";

const MARKS: Partial<Record<Status, ReactNode>> = {
  running: <Spinner className="size-3.5 text-accent" />,
  waiting: <span className="m-0.75 block size-2 rounded-full bg-warn" />,
  interrupted: <CirclePause className="size-3.5 text-faint" />,
  failed: <CircleAlert className="size-3.5 text-bad" />,
};
const UNSEEN = <span className="m-0.75 block size-2 rounded-full bg-accent" />;

export function Mark({
  conversation: { id, status, updated_at },
}: {
  conversation: Schemas["Conversation"];
}) {
  const { t } = useTranslation();
  const changed = useOpenTabs(({ seen }) => (seen[id] ?? updated_at) < updated_at);
  const current = useNavigation((navigation) => onScreen(navigation) === id);
  const unseen = status === "done" && changed && !current;
  const label = unseen ? t("tabs.unseen") : t(`status.${status}`);
  const mark = unseen ? UNSEEN : MARKS[status];
  return (
    mark && (
      <span role="img" aria-label={label} title={label} className="shrink-0">
        {mark}
      </span>
    )
  );
}
