import type { ReactNode } from "react";
import { api, body, fileUrl } from "../../../api/client";
import type { Schemas } from "../../../api/types";
import { openTab } from "../../../app/panel";
import { Picture } from "../../../ui/Picture";
import { showFailure } from "../../projects/overlays";
import { CHIP, Summary } from "../../uploads/Summary";

export const BUBBLE = "wrap-anywhere max-w-[85%] whitespace-pre-wrap rounded-xl px-3.5 py-2";

interface Props {
  conversation: string;
  text: string;
  attachments: Schemas["Attachment"][];
  actions: ReactNode;
}

function Sent({ conversation, attachment }: { conversation: string; attachment: Schemas["Attachment"] }) {
  const { file, name, kind, media_type, size, files } = attachment;
  const url = fileUrl(conversation, file);
  if (media_type.startsWith("image/")) return <Picture src={url} name={name} />;
  const summary = <Summary name={name} kind={kind} size={size} files={files} />;
  if (kind !== "file") return <div className={CHIP}>{summary}</div>;
  const params = { path: { id: conversation }, query: { file } };
  const open = () =>
    body(api.GET("/api/conversations/{id}/preview/attachment", { params })).then(
      (id) => openTab(conversation, { kind: "file", id, name }),
      showFailure,
    );
  return (
    <button type="button" onClick={open} className={`${CHIP} hover:bg-wash`}>
      {summary}
    </button>
  );
}

export function UserMessage({ conversation, text, attachments, actions }: Props) {
  return (
    <div className="group flex flex-col items-end gap-2 pt-4">
      {attachments.length > 0 && (
        <div className="flex flex-wrap items-end justify-end gap-2">
          {attachments.map((attachment) => (
            <Sent key={attachment.file} conversation={conversation} attachment={attachment} />
          ))}
        </div>
      )}
      {text && <p className={`${BUBBLE} bg-wash`}>{text}</p>}
      <div className="-mt-2 h-8">{actions}</div>
    </div>
  );
}
