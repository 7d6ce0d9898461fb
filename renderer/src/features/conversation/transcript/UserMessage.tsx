import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import { fileUrl } from "../../../api/client";
import type { Schemas } from "../../../api/types";
import { Picture } from "../../../ui/Picture";

export const BUBBLE = "wrap-anywhere max-w-[85%] whitespace-pre-wrap rounded-xl px-3.5 py-2";

interface Props {
  conversation: string;
  text: string;
  attachments: Schemas["Attachment"][];
  actions: ReactNode;
}

export function UserMessage({ conversation, text, attachments, actions }: Props) {
  return (
    <div className="group flex flex-col items-end gap-2 pt-4">
      {attachments.length > 0 && (
        <div className="flex flex-wrap items-end justify-end gap-2">
          {attachments.map(({ file, name, media_type }) =>
            media_type.startsWith("image/") ? (
              <Picture key={file} src={fileUrl(conversation, file)} name={name} />
            ) : (
              <a
                key={file}
                href={fileUrl(conversation, file)}
                download={name}
                className="flex h-9 max-w-64 items-center gap-2 rounded-lg border px-3 text-sm hover:bg-wash"
              >
                <FileText className="text-faint" />
                <span className="truncate">{name}</span>
              </a>
            ),
          )}
        </div>
      )}
      {text && <p className={`${BUBBLE} bg-wash`}>{text}</p>}
      <div className="-mt-2 h-8">{actions}</div>
    </div>
  );
}
