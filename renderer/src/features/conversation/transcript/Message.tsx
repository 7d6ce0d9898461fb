import { useTranslation } from "react-i18next";
import { type MessageProps, useSlot } from "../../../app/feature";
import { CopyButton } from "../../../ui/CopyButton";
import { Markdown } from "../../../ui/markdown/Markdown";
import type { Item, Said } from "../log/items";
import { UserMessage } from "./UserMessage";

const ON_HOVER =
  "pointer-fine:opacity-0 focus-within:opacity-100 group-hover:opacity-100 has-aria-expanded:opacity-100";

interface Props extends Pick<MessageProps, "conversation" | "status" | "replace"> {
  row: Said | Extract<Item, { kind: "user" }>;
  last: boolean;
}

/** A message of the user's or an answer, with what can be done to it. */
export function Message({ row, last, ...given }: Props) {
  const { t } = useTranslation();
  const role = row.kind === "user" ? "user" : "assistant";
  const actions = useSlot("messageAction").map(({ name, Part }) => (
    <Part key={name} {...given} number={row.number} role={role} text={row.text} />
  ));
  if (row.kind === "user") {
    return (
      <UserMessage
        conversation={given.conversation}
        text={row.text}
        attachments={row.attachments}
        actions={<div className={`flex ${ON_HOVER}`}>{actions}</div>}
      />
    );
  }
  return (
    <article className="group pt-1.5">
      <Markdown text={row.text} />
      <div className="mt-0.5 flex items-center gap-2">
        <div className={`-ms-2 flex ${last || row.model ? "" : ON_HOVER}`}>
          <CopyButton text={row.text} label={t("conversation.copyAnswer")} />
          {actions}
        </div>
        {row.model && (
          <p className="truncate text-faint text-xs">{t("conversation.answeredBy", { model: row.model })}</p>
        )}
      </div>
    </article>
  );
}
