import { api, body } from "../../../api/client";
import { socket } from "../../../api/connection";
import { Refusal } from "../../../api/refusal";
import type { Mode, Status } from "../../../api/types";
import type { SlashCommand } from "../../../app/feature";
import { navigate } from "../../../app/navigation";
import { inBothLanguages } from "../../../locales/words";
import type { Story } from "../log/story";
import { toUpload } from "./attachments";
import { commandIn } from "./commands";
import { type Draft, draftOf, editDraft, NEW_DRAFT } from "./drafts";

/** The conversation that a composer writes to, with the mode and model of its last run. */
export interface Addressee {
  id: string;
  status: Status;
  mode?: Mode;
  model?: string;
  workspace?: string;
  context?: Story["context"];
}

/** Starts a run, or joins the one under way: at its next step or, if `later`, once it is done. */
export async function sendPrompt(
  to: Addressee | undefined,
  prompt: string,
  { files = [], options = {}, later = false }: Partial<Draft> & { later?: boolean } = {},
): Promise<void> {
  if (to?.status === "running") {
    if (files.length > 0) throw new Refusal(inBothLanguages((t) => t("composer.filesWhileRunning")));
    return socket.send({ type: "steer", conversation: to.id, text: prompt, later });
  }
  const attachments = await Promise.all(files.map(toUpload));
  const mode = options.mode ?? to?.mode;
  const run = await body(
    api.POST("/api/runs", {
      body: { ...options, mode, prompt, attachments, conversation: to?.id, origin: "app" },
    }),
  );
  if (!to) navigate("conversation", run.conversation);
}

/** The draft is cleared only once the backend has taken it, so a refusal loses nothing. */
export async function sendDraft(
  to: Addressee | undefined,
  commands: Map<string, SlashCommand>,
  later: boolean,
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
  await sendPrompt(to, prompt, { files, options, later });
  const now = draftOf(key);
  editDraft(key, {
    text: now.text.startsWith(text) ? now.text.slice(text.length) : now.text,
    files: now.files.filter((file) => !files.includes(file)),
    // The next new conversation is likely to be about the same folder, but starts in the default mode.
    options: to ? {} : { workspace: options.workspace },
  });
}
