import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { conversationsQuery } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { moment } from "../../locales/figures";
import { Button } from "../../ui/Button";
import { folderName } from "../../ui/folderName";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { grantsQuery, revoke } from "./queries";

function GrantRow({ grant }: { grant: Schemas["Grant"] }) {
  const { t, i18n } = useTranslation();
  const [confirming, setConfirming] = useState(false);
  const revoking = useMutation({ mutationFn: () => revoke(grant.id) });
  const title = useQuery(conversationsQuery).data?.find(({ id }) => id === grant.conversation)?.title;
  const trusted = grant.kind === "unconfined" && grant.target === "*";
  const where = {
    conversation: t("grants.conversation", { name: title || t("conversation.untitled") }),
    project: t("grants.project", { name: folderName(grant.workspace ?? "") }),
    always: t("scopes.always"),
  }[grant.scope];
  return (
    <li className="flex flex-col gap-2 py-2 ps-3 pe-2 text-sm">
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <p className="wrap-anywhere">
            {trusted ? t("grants.trusted") : t(`effects.${grant.kind}`)}{" "}
            {!trusted && <code className="ms-1 text-xs">{grant.target}</code>}
          </p>
          <p title={grant.workspace ?? undefined} className="truncate text-faint text-xs">
            {where} · {moment(i18n.language, grant.created_at)}
          </p>
        </div>
        {confirming && (
          <Button look="quiet" onClick={() => setConfirming(false)}>
            {t("common.cancel")}
          </Button>
        )}
        <Button
          look={confirming ? "primary" : "plain"}
          busy={revoking.isPending}
          onClick={() => (confirming ? revoking.mutate() : setConfirming(true))}
        >
          {t(confirming ? "grants.confirm" : "grants.revoke")}
        </Button>
      </div>
      <ProblemNotice error={revoking.error} />
    </li>
  );
}

export function Grants() {
  const { t } = useTranslation();
  return (
    <Loaded query={useQuery(grantsQuery)}>
      {(grants) =>
        grants.length === 0 ? (
          <p className="text-faint text-sm">{t("grants.none")}</p>
        ) : (
          <ul className="divide-y rounded-lg border">
            {grants.map((grant) => (
              <GrantRow key={grant.id} grant={grant} />
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}
