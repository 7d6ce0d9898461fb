import { api, body } from "../../api/client";
import { noteConversation } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { HOME, navigate, useNavigation } from "../../app/navigation";
import { NO_PANEL, usePanels } from "../../app/panel";
import { editDraft, NEW_DRAFT } from "../conversation/composer/drafts";
import { places } from "../conversation/transcript/places";
import { closeTabs, onScreen } from "./openTabs";
import { showFailure, showNotice, showOverlay } from "./overlays";

export async function change(id: string, changes: Schemas["ConversationChange"]): Promise<void> {
  noteConversation(
    await body(api.PATCH("/api/conversations/{id}", { params: { path: { id } }, body: changes })),
  );
}

export function togglePinned({ id, pinned }: Schemas["Conversation"]): void {
  change(id, { pinned: !pinned }).catch(showFailure);
}

export function toggleArchived(conversation: Schemas["Conversation"]): void {
  const { id, archived } = conversation;
  change(id, { archived: !archived }).then(() => {
    if (archived) return;
    showNotice({ archived: conversation, wasOnScreen: onScreen(useNavigation.getState()) === id });
    closeTabs([id], true);
  }, showFailure);
}

/** Drops what this device remembers of a conversation that has been deleted. */
export function forget(id: string): void {
  closeTabs([id], true);
  editDraft(id, { text: "", options: {}, files: [] });
  places.setState({ [id]: undefined });
  usePanels.setState({ [id]: NO_PANEL });
}

export function startIn(project: Schemas["Project"]): void {
  if (project.missing) {
    showOverlay({ kind: "project", project });
    return;
  }
  editDraft(NEW_DRAFT, { options: { workspace: project.folder } });
  navigate(HOME);
}
