import { useQuery } from "@tanstack/react-query";
import { Redo2, Undo2 } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { budgetQuery } from "../../api/budget";
import { refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";
import type { ReceiptProps } from "../../app/feature";
import { duration } from "../../locales/duration";
import { money, roughly } from "../../locales/figures";
import { Button } from "../../ui/Button";
import { changesQuery } from "./changes";
import { Facts, hasFacts } from "./Facts";
import { FileList } from "./FileList";
import { RestoreDialog } from "./RestoreDialog";
import { RestoreOutcome } from "./RestoreOutcome";
import type { Restoring } from "./restoring";
import { Unfinished } from "./Unfinished";

const KINDS = ["created", "modified", "deleted"] as const;

function useSpending({ seconds, usage, cost }: Schemas["Receipt"]): string[] {
  const { t, i18n } = useTranslation();
  const tokens = usage.input + usage.output;
  const { data: budget, isPending } = useQuery({ ...budgetQuery, enabled: cost !== null });
  const { per_dollar: rate = 1, currency = "USD" } = budget ?? {};
  return [
    duration(t, seconds),
    ...(tokens > 0 ? [t("receipt.tokens", { number: roughly(i18n.language, tokens) })] : []),
    ...(cost === null || isPending ? [] : [money(i18n.language, cost * rate, currency)]),
  ];
}

export function ReceiptCard({ receipt, restored }: ReceiptProps) {
  const { t } = useTranslation();
  const { conversation, run } = receipt;
  const [restoring, setRestoring] = useState<Restoring>();
  const spending = useSpending(receipt);
  const count = receipt.created + receipt.modified + receipt.deleted;
  const hasFiles = count > 0 || receipt.files.length > 0;
  // The receipt tells what happened, and this what has become of it. The preview reports its failure.
  const changes = useQuery({ ...changesQuery(receipt), enabled: hasFiles }).data;
  useEffect(() => {
    if (restored) void refresh(changesQuery({ conversation, run }).queryKey);
  }, [restored, conversation, run]);

  if (!hasFiles && !hasFacts(receipt)) {
    return <p className="pb-1 text-faint text-xs">{[t("receipt.nothing"), ...spending].join(" · ")}</p>;
  }
  const expired = changes?.expired ?? false;
  const files = changes && !expired ? changes.files : receipt.files;
  const redoable = files.some(({ state }) => state === "undone");
  const undoable = hasFiles && (!redoable || files.some(({ state }) => state === "applied"));
  const kinds = KINDS.filter((kind) => receipt[kind] > 0);
  return (
    <div className="py-1">
      <section
        aria-label={t("receipt.title")}
        className="divide-y overflow-hidden rounded-lg border border-edge bg-raised shadow-card"
      >
        <div className="flex min-h-12 items-center gap-2 py-2 ps-4 pe-2">
          <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3">
            <h2 className="font-medium">
              {hasFiles
                ? t("receipt.changed", { count: count || files.length })
                : t(receipt.skipped.length > 0 ? "receipt.nothingTracked" : "receipt.nothing")}
            </h2>
            <p className="text-faint text-xs">
              {kinds.map((kind) => t(`receipt.${kind}Count`, { number: receipt[kind] })).join(" · ")}
            </p>
          </div>
          {expired && (
            <p title={t("receipt.expiredLead")} className="pe-2 text-faint text-sm">
              {t("receipt.expired")}
            </p>
          )}
          {!expired && redoable && (
            <Button onClick={() => setRestoring({ direction: "redo" })}>
              <Redo2 />
              {t("restore.redo")}
            </Button>
          )}
          {!expired && undoable && (
            <Button onClick={() => setRestoring({ direction: "undo" })}>
              <Undo2 />
              {t("restore.undo")}
            </Button>
          )}
        </div>
        {changes?.unfinished ? (
          <Unfinished of={receipt} direction={changes.unfinished} files={files} onRestore={setRestoring} />
        ) : (
          restored && <RestoreOutcome event={restored} />
        )}
        {hasFiles && <FileList of={receipt} files={files} expired={expired} onRestore={setRestoring} />}
        {hasFacts(receipt) && <Facts receipt={receipt} />}
        <p className="bg-sunken px-4 py-1.5 text-faint text-xs">{spending.join(" · ")}</p>
      </section>
      {restoring && (
        <RestoreDialog of={receipt} restoring={restoring} onClose={() => setRestoring(undefined)} />
      )}
    </div>
  );
}
