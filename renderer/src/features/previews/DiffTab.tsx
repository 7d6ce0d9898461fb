import { useQuery } from "@tanstack/react-query";
import { FileText } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { conversationQuery } from "../../api/queries";
import { openTab, type PanelTab } from "../../app/panel";
import { Button, IconButton } from "../../ui/Button";
import { DiffView } from "../../ui/DiffView";
import { Loaded } from "../../ui/Loaded";
import { params } from "./file";

export default function DiffTab({
  conversation,
  tab,
  active,
}: {
  conversation: string;
  tab: PanelTab;
  active: boolean;
}) {
  const { t } = useTranslation();
  const updated = useQuery(conversationQuery(conversation)).data?.updated_at;
  const query = useQuery({
    queryKey: ["lastChange", conversation, tab.id, updated],
    queryFn: () =>
      body(api.GET("/api/conversations/{id}/preview/diff", params({ conversation, path: tab.id }))),
    placeholderData: (earlier) => earlier,
    enabled: active,
    gcTime: 0,
  });
  const open = () => openTab(conversation, { kind: "file", id: tab.id });
  return (
    <Loaded query={query}>
      {(diff) =>
        diff ? (
          <DiffView diff={diff}>
            <IconButton icon={FileText} label={t("diff.open")} onClick={open} />
          </DiffView>
        ) : (
          <div className="m-auto flex flex-col items-center gap-3 p-6 text-center text-sm text-soft">
            {t("diff.none")}
            <Button onClick={open}>{t("diff.open")}</Button>
          </div>
        )
      }
    </Loaded>
  );
}
