import { useQuery } from "@tanstack/react-query";
import { Archive, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Virtualizer } from "virtua";
import { conversationsQuery } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { PageHeader } from "../../app/PageHeader";
import { Button, IconButton } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { toggleArchived } from "./keeping";
import { show } from "./openTabs";
import { showOverlay } from "./overlays";

const onlyArchived = (all: Schemas["Conversation"][]) => all.filter(({ archived }) => archived);

function Entry({ conversation }: { conversation: Schemas["Conversation"] }) {
  const { t, i18n } = useTranslation();
  const day = new Date(conversation.updated_at * 1000).toLocaleDateString(i18n.language, {
    dateStyle: "medium",
  });
  return (
    <div className="column">
      <div className="flex h-12 items-center gap-2 border-b text-sm">
        <button
          type="button"
          onClick={() => show(conversation.id)}
          className="min-w-0 flex-1 truncate rounded-md py-1 text-start hover:underline"
        >
          {conversation.title}
        </button>
        <span className="me-2 text-faint text-xs max-sm:hidden">{day}</span>
        <Button onClick={() => toggleArchived(conversation)}>{t("keeping.restore")}</Button>
        <IconButton
          icon={Trash2}
          label={t("keeping.delete")}
          onClick={() => showOverlay({ kind: "delete", conversation })}
        />
      </div>
    </div>
  );
}

export default function ArchivedPage() {
  const { t } = useTranslation();
  return (
    <>
      <PageHeader title={t("keeping.archived")} />
      <Loaded query={useQuery({ ...conversationsQuery, select: onlyArchived })}>
        {(archived) =>
          archived.length === 0 ? (
            <div className="m-auto flex max-w-xs flex-col items-center gap-2 text-center text-faint text-sm">
              <Archive className="size-6" />
              {t("keeping.noneArchived")}
            </div>
          ) : (
            <div className="min-h-0 flex-1 overflow-y-auto py-2 [overflow-anchor:none]">
              <Virtualizer data={archived} itemSize={48}>
                {(conversation) => <Entry key={conversation.id} conversation={conversation} />}
              </Virtualizer>
            </div>
          )
        }
      </Loaded>
    </>
  );
}
