import { create } from "zustand";
import { api, body } from "../../../api/client";
import { queryClient, refresh } from "../../../api/queries";
import type { Schemas } from "../../../api/types";
import { openTab, type PanelTab } from "../../../app/panel";
import { type Named, params } from "../file";

/** Unsaved text, and the version of the file that it began from. */
export interface Edit {
  text: string;
  version: string;
  saving?: boolean;
  failure?: Error;
  /** Its tab was asked to close. */
  closing?: boolean;
}

const STORED = "deskhand.edits";
const STORE_AFTER_MS = 500;

const useEdits = create<Record<string, Edit | undefined>>(() =>
  JSON.parse(localStorage.getItem(STORED) ?? "{}"),
);

// Not zustand's `persist`, which would write every edited file again at each key.
function store(): void {
  const kept = Object.entries(useEdits.getState()).flatMap(([key, edit]) =>
    edit ? [[key, { text: edit.text, version: edit.version }]] : [],
  );
  try {
    localStorage.setItem(STORED, JSON.stringify(Object.fromEntries(kept)));
  } catch {
    // The browser's quota is used up. An older copy would come back looking current.
    localStorage.removeItem(STORED);
  }
}

let timer: ReturnType<typeof setTimeout> | undefined;
useEdits.subscribe(() => {
  clearTimeout(timer);
  timer = setTimeout(store, STORE_AFTER_MS);
});
addEventListener("pagehide", () => timer && store());

const keyOf = ({ conversation, path }: Named) => `${conversation} ${path}`;
const editOf = (file: Named) => useEdits.getState()[keyOf(file)];

export const textKey = ({ conversation, path }: Named) => ["fileText", conversation, path];

export function useEdit<Part>(file: Named, part: (edit?: Edit) => Part): Part {
  return useEdits((edits) => part(edits[keyOf(file)]));
}

export function amend(file: Named, change: Partial<Edit>): void {
  const edit = editOf(file);
  useEdits.setState({ [keyOf(file)]: edit && { ...edit, ...change } });
}

export function discard(file: Named): void {
  useEdits.setState({ [keyOf(file)]: undefined });
}

export function typed(file: Named, text: string, disk?: Schemas["FileText"]): void {
  const edit = editOf(file);
  if (text === disk?.text && !edit?.saving) discard(file);
  else useEdits.setState({ [keyOf(file)]: { version: disk?.version ?? "", ...edit, text } });
}

/** True if nothing is left unsaved. */
export async function save(file: Named, overwrite = false): Promise<boolean> {
  const edit = editOf(file);
  if (!edit || edit.saving) return !edit;
  amend(file, { saving: true, closing: false });
  try {
    const request = { text: edit.text, version: overwrite ? null : edit.version };
    const saved = await body(
      api.PUT("/api/conversations/{id}/preview/text", { ...params(file), body: request }),
    );
    await queryClient.cancelQueries({ queryKey: textKey(file) });
    queryClient.setQueriesData({ queryKey: textKey(file) }, saved);
    await refresh(["fileFacts", file.conversation, file.path]);
    if (editOf(file)?.text === saved.text) discard(file);
    else amend(file, { version: saved.version, saving: false, failure: undefined });
  } catch (failure) {
    amend(file, { saving: false, failure: failure as Error });
  }
  return !editOf(file);
}

/** Takes the edits along to a file's new name. False if that would replace other edits. */
export function moveEdit(file: Named, path: string): boolean {
  const [edit, renamed] = [editOf(file), { ...file, path }];
  if (!edit) return true;
  if (editOf(renamed)) return false;
  useEdits.setState({
    [keyOf(file)]: undefined,
    [keyOf(renamed)]: { text: edit.text, version: edit.version },
  });
  return true;
}

/** With unsaved edits the tab stays. If the user closed it, it is shown and asks what to do with them. */
export function mayClose(conversation: string, { kind, id, name }: PanelTab, by: "user" | "agent"): boolean {
  const file = { conversation, path: id };
  if (!editOf(file)) return true;
  if (by === "agent") return false;
  amend(file, { closing: true });
  openTab(conversation, { kind, id, name });
  return false;
}
