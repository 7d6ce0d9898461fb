import { useQuery } from "@tanstack/react-query";
import { Hand } from "lucide-react";
import { useTranslation } from "react-i18next";
import { requestsQuery } from "../../api/queries";
import type { RequestCardProps } from "../../app/feature";
import { navigate, useNavigation } from "../../app/navigation";
import { openTab } from "../../app/panel";
import { Button } from "../../ui/Button";
import { useAnswering } from "../requests/answering";
import { RequestCard } from "../requests/RequestCard";
import { BROWSER, useTakeOver } from "./tab";

export default function HandOverCard({ id, request: { question } }: RequestCardProps<"question">) {
  const { t } = useTranslation();
  const answering = useAnswering(id);
  const onScreen = useNavigation((place) => (place.page === "conversation" ? place.id : undefined));
  const conversation = useQuery(requestsQuery).data?.find((each) => each.id === id)?.conversation ?? onScreen;
  const [reason, address] = question.split("\n");
  function takeOver() {
    if (!conversation) return;
    useTakeOver.setState({ conversation });
    openTab(conversation, BROWSER);
    navigate("conversation", conversation);
  }
  return (
    <RequestCard icon={Hand} title={t("browser.handOver")} answering={answering}>
      <p className="wrap-break-word">{reason}</p>
      <code className="wrap-anywhere line-clamp-2 text-soft text-xs">{address}</code>
      <p className="text-faint text-sm">{t("browser.handOverLead")}</p>
      <div className="flex gap-2 max-sm:flex-col">
        <Button look="primary" onClick={takeOver}>
          {t("browser.takeOver")}
        </Button>
        <Button onClick={() => answering.answer({ accept: true, values: { browser_handed_back: true } })}>
          {t("browser.done")}
        </Button>
        <Button look="quiet" onClick={() => answering.answer({ accept: false })}>
          {t("requests.skip")}
        </Button>
      </div>
    </RequestCard>
  );
}
