import { ChevronDown, Folder, Globe, MessageSquare, ShieldQuestionMark } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { RequestCardProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { Input } from "../../ui/Field";
import { isComposing } from "../../ui/keys";
import { Menu, MenuItem } from "../../ui/Menu";
import { ApprovalItem } from "./ApprovalItem";
import { useAnswering } from "./answering";
import { RequestCard } from "./RequestCard";

const SCOPES = [
  ["conversation", MessageSquare],
  ["project", Folder],
  ["always", Globe],
] as const;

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
  const lasting = request.items.flatMap(({ effects }) => effects.map((effect) => effect.lasting));
  return (
    <RequestCard icon={ShieldQuestionMark} title={t("requests.approval")} answering={answering}>
      {request.items.map((item) => (
        <ApprovalItem key={item.call} item={item} />
      ))}
      {denying ? (
        <DenyForm onDeny={(text) => answer({ accept: false, text })} onCancel={() => setDenying(false)} />
      ) : (
        <div className="flex gap-2 max-sm:flex-col">
          <Button look="primary" onClick={() => answer({ accept: true })}>
            {t(lasting.includes(true) ? "requests.lasting" : "requests.once")}
          </Button>
          <Menu
            trigger={
              <Button>
                {t("requests.always")}
                <ChevronDown className="-me-1 size-3.5 text-faint" />
              </Button>
            }
          >
            {SCOPES.slice(lasting.includes(false) ? 0 : 1).map(([scope, icon]) => (
              <MenuItem
                key={scope}
                icon={icon}
                label={t(`scopes.${scope}`)}
                detail={t(`scopes.${scope}Detail`)}
                onSelect={() => answer({ accept: true, scope })}
              />
            ))}
          </Menu>
          <Button onClick={() => setDenying(true)}>{t("requests.deny")}</Button>
        </div>
      )}
    </RequestCard>
  );
}
