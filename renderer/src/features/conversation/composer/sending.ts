import { api, body } from "../../../api/client";
import { socket } from "../../../api/connection";
import { Refusal } from "../../../api/refusal";
import type { Mode, Status } from "../../../api/types";
import { navigate, useNavigation } from "../../../app/navigation";
import { inBothLanguages } from "../../../locales/words";
import { feedOf } from "../log/feed";
import { nextMode, type Story } from "../log/story";
import { commandIn } from "./commands";
import { type Draft, draftOf, editDraft, NEW_DRAFT } from "./drafts";
import { runIsDone, uploadsArrive } from "./holding";
import type { Command } from "./ownCommands";
import { openings } from "./recall";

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
  {
    files = [],
    options = {},
    later = false,
    stay = false,
  }: Partial<Draft> & { later?: boolean; stay?: boolean } = {},
): Promise<void> {
  const uploads = files.flatMap(({ upload, ready }) => (ready && upload?.id) || []);
  if (to?.status === "running" && uploads.length === 0) {
    return socket.send({ type: "steer", conversation: to.id, text: prompt, later });
  }
  const mode = options.mode ?? to?.mode;
  const run = await body(
    api.POST("/api/runs", {
      body: { ...options, mode, prompt, uploads, conversation: to?.id, origin: "app" },
    }),
  );
  if (to) return;
  if (prompt) openings.push(prompt);
  if (!stay) navigate("conversation", run.conversation);
}

/** The draft is cleared only once the backend has taken it, so a refusal loses nothing. */
export async function sendDraft(
  to: Addressee | undefined,
  commands: Map<string, Command>,
  later: boolean,
): Promise<void> {
  const key = to?.id ?? NEW_DRAFT;
  const { text } = draftOf(key);
  const prompt = text.trim();
  const { name = "", argument = "" } = commandIn(prompt) ?? {};
  const command = commands.get(name);
  if (command) {
    if (!to && !command.anywhere)
      throw new Refusal(inBothLanguages((t) => t("composer.needsConversation", { name })));
    await command.run(key, argument);
    // The command may have put a text of its own there.
    if (draftOf(key).text === text) editDraft(key, { text: "" });
    return;
  }
  // Attachments open a run of their own, so they wait for the one under way.
  const { page, id } = useNavigation.getState();
  const attached = draftOf(key).files.some(({ problem }) => !problem);
  const follows = attached && to?.status === "running";
  if (follows && !(await runIsDone(key))) return;
  if (attached && !(await uploadsArrive(key))) return;
  const { files, options } = draftOf(key);
  // While the message waited, the user may have changed the mode, or gone to another page.
  const mode = attached && to ? nextMode(feedOf(key).store.getState().story) : undefined;
  const stay = useNavigation.getState().page !== page || useNavigation.getState().id !== id;
  await sendPrompt(to && { ...to, mode: mode ?? to.mode }, prompt, { files, options, later, stay });
  const now = draftOf(key);
  editDraft(key, {
    text: now.text.startsWith(text) ? now.text.slice(text.length) : now.text,
    files: now.files.filter((file) => !files.includes(file)),
    // The next new conversation is likely to be about the same folder, but starts in the default mode.
    options: to ? {} : { workspace: options.workspace },
  });
}
