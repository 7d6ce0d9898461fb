import { api, body } from "../../api/client";
import { noteConversation, refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { navigate } from "../../app/navigation";
import { i18n } from "../../locales/i18n";
import { draftOf, editDraft } from "../conversation/composer/drafts";
import { CHANGES } from "../receipts/changes";
import { attachAgain } from "../uploads/transfers";
import { type GoingBack, showDialog } from "./dialogs";

const of = (id: string) => ({ params: { path: { id } } });

/** Whatever was being written stays, after the message that comes back. */
async function putBack(id: string, { text, attachments }: Schemas["RewindResult"]): Promise<void> {
  editDraft(id, { text: [text, draftOf(id).text].filter(Boolean).join("\n\n") });
  for (const attachment of attachments) await attachAgain(id, attachment);
}

export async function carryOut(going: GoingBack, choice: Schemas["RewindRequest"]): Promise<void> {
  const { conversation: id, text } = going;
  const { mode, model } = draftOf(id).options;
  const result =
    going.action === "retry"
      ? await body(
          api.POST("/api/conversations/{id}/retry", {
            ...of(id),
            body: { ...choice, text, mode, model, origin: "app" },
          }),
        )
      : await body(api.POST("/api/conversations/{id}/rewind", { ...of(id), body: choice }));
  const { files } = result;
  const incomplete = files && files.conflicts.length + files.failed.length > 0;
  going.onDone?.();
  showDialog(incomplete ? { kind: "leftAlone", files } : null);
  if (files) void refresh(CHANGES);
  if ("text" in result) await putBack(id, result);
}

/** Asks first, except for a retry that takes back nothing but an answer. */
export async function goBack(going: GoingBack): Promise<void> {
  const params = { path: { id: going.conversation }, query: { message: going.message } };
  const preview = await body(api.GET("/api/conversations/{id}/rewind", { params }));
  const harmless = preview.later_messages === 0 && preview.changes.files.length === 0;
  if (going.action === "retry" && harmless) await carryOut(going, { message: preview.message });
  else showDialog({ kind: "back", going, preview });
}

export async function fork(id: string, message?: number): Promise<void> {
  const forked = await body(api.POST("/api/conversations/{id}/fork", { ...of(id), body: { message } }));
  noteConversation(forked);
  navigate("conversation", forked.id);
}

export function download(id: string, format: "md" | "json"): void {
  const query = new URLSearchParams({ format, language: i18n.language });
  const href = `/api/conversations/${encodeURIComponent(id)}/export?${query}`;
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}
