import { ShieldQuestionMark } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import type { RequestCardProps } from "../../app/feature";
import { useWords } from "../../locales/words";
import { Button } from "../../ui/Button";
import { Input } from "../../ui/Field";
import { isComposing } from "../../ui/keys";
import { Preview } from "../../ui/Preview";
import { useAnswering } from "./answering";
import { RequestCard } from "./RequestCard";

function Item({ item }: { item: Schemas["ApprovalItem"] }) {
  const { t } = useTranslation();
  const say = useWords();
  return (
    <div className="flex flex-col gap-2">
      <p className="wrap-break-word font-medium">{say(item.title)}</p>
      <div className="divide-y overflow-hidden rounded-lg border bg-sunken">
        {item.effects.map(({ kind, target, preview }) => (
          <div key={`${kind} ${target}`} className="divide-y">
            {(kind === "delete" || !preview) && (
              <p className="flex gap-2 px-3 py-2 text-xs">
                <span className="shrink-0 text-faint">{t(`requests.${kind}`)}</span>
                <code className="wrap-anywhere">{target}</code>
              </p>
            )}
            {preview && <Preview preview={preview} />}
          </div>
        ))}
      </div>
      <div className="flex flex-wrap justify-between gap-x-4 text-faint text-sm">
        <p>{say(item.reason)}</p>
        {item.effects.some(({ kind }) => kind !== "read") && (
          <p>{t(item.undoable ? "requests.undoable" : "requests.final")}</p>
        )}
      </div>
    </div>
  );
}

function DenyForm({ onDeny, onCancel }: { onDeny: (note: string) => void; onCancel: () => void }) {
  const { t } = useTranslation();
  const [note, setNote] = useState("");
  return (
    <form
      className="flex gap-2 max-sm:flex-wrap"
      onSubmit={(event) => {
        event.preventDefault();
        onDeny(note.trim());
      }}
    >
      <Input
        autoFocus
        aria-label={t("requests.note")}
        placeholder={t("requests.notePlaceholder")}
        value={note}
        onChange={(event) => setNote(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Escape" || isComposing(event.nativeEvent)) return;
          // Otherwise this Escape would stop the run as well.
          event.preventDefault();
          onCancel();
        }}
      />
      <Button look="primary" type="submit">
        {t("requests.confirmDeny")}
      </Button>
      <Button onClick={onCancel}>{t("common.cancel")}</Button>
    </form>
  );
}

export function ApprovalCard({ id, request }: RequestCardProps<"approval">) {
  const { t } = useTranslation();
  const [denying, setDenying] = useState(false);
  const answering = useAnswering(id);
  const { answer } = answering;
  return (
    <RequestCard icon={ShieldQuestionMark} title={t("requests.approval")} answering={answering}>
      {request.items.map((item) => (
        <Item key={item.call} item={item} />
      ))}
      {denying ? (
        <DenyForm onDeny={(text) => answer({ accept: false, text })} onCancel={() => setDenying(false)} />
      ) : (
        <div className="flex gap-2 max-sm:flex-col">
          <Button look="primary" onClick={() => answer({ accept: true })}>
            {t("requests.once")}
          </Button>
          <Button onClick={() => answer({ accept: true, scope: "conversation" })}>
            {t("requests.always")}
          </Button>
          <Button onClick={() => setDenying(true)}>{t("requests.deny")}</Button>
        </div>
      )}
    </RequestCard>
  );
}
