import { Menu, type WebContents } from "electron";
import { roleItem } from "./roles.ts";

/** Electron has no right-click menu of its own, so a key could not be pasted with the mouse. */
export function offerContextMenu(contents: WebContents): void {
  contents.on("context-menu", (_event, { isEditable, selectionText, editFlags }) => {
    if (!isEditable && !selectionText) return;
    const able = {
      cut: editFlags.canCut,
      copy: editFlags.canCopy,
      paste: editFlags.canPaste,
      selectAll: editFlags.canSelectAll,
    };
    const roles = isEditable ? (["cut", "copy", "paste", "selectAll"] as const) : (["copy"] as const);
    Menu.buildFromTemplate(roles.map((role) => ({ ...roleItem(role), enabled: able[role] }))).popup();
  });
}
