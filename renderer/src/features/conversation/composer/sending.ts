import { api, body } from "../../../api/client";
import { socket } from "../../../api/connection";
import { Refusal } from "../../../api/refusal";
import type { Mode, Status } from "../../../api/types";
import type { SlashCommand } from "../../../app/feature";
import { navigate } from "../../../app/navigation";
import { inBothLanguages } from "../../../locales/words";
import { toUpload } from "./attachments";
import { commandIn } from "./commands";
import { draftOf, editDraft, NEW_DRAFT } from "./drafts";

/** The conversation that a composer writes to, with the mode and model of its last run. */
export interface Addressee {
  id: string;
  status: Status;
  mode?: Mode;
  model?: string;
  workspace?: string;
}

/** The draft is cleared only once the backend has taken it, so a refusal loses nothing. */
export async function sendDraft(
  to: Addressee | undefined,
  commands: Map<string, SlashCommand>,
): Promise<void> {
  const key = to?.id ?? NEW_DRAFT;
  const { text, files, options } = draftOf(key);
  const prompt = text.trim();
  const { name = "", argument = "" } = commandIn(prompt) ?? {};
  const command = commands.get(name);
  if (command) {
    if (!to) throw new Refusal(inBothLanguages((t) => t("composer.needsConversation", { name })));
    await command.run(to.id, argument);
    // The command may have put a text of its own there.
    if (draftOf(key).text === text) editDraft(key, { text: "" });
    return;
  }
  if (to?.status === "running") {
    if (files.length > 0) throw new Refusal(inBothLanguages((t) => t("composer.filesWhileRunning")));
    await socket.send({ type: "steer", conversation: to.id, text: prompt });
  } else {
    const attachments = await Promise.all(files.map(toUpload));
    const run = await body(
      api.POST("/api/runs", {
        body: {
          ...options,
          mode: options.mode ?? to?.mode,
          prompt,
          attachments,
          conversation: to?.id,
          origin: "app",
        },
      }),
    );
    if (!to) navigate("conversation", run.conversation);
  }
  const now = draftOf(key);
  editDraft(key, {
    text: now.text.startsWith(text) ? now.text.slice(text.length) : now.text,
    files: now.files.filter((file) => !files.includes(file)),
    // The next new conversation is likely to be about the same folder, but starts in the default mode.
    options: to ? {} : { workspace: options.workspace },
  });
}
