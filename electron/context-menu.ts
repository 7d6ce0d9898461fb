import { app, Menu, type WebContents } from "electron";

const CHINESE = { cut: "剪切", copy: "复制", paste: "粘贴", selectAll: "全选" };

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
    const chinese = app.getLocale().startsWith("zh");
    const items = roles.map((role) => ({
      role,
      enabled: able[role],
      ...(chinese && { label: CHINESE[role] }),
    }));
    Menu.buildFromTemplate(items).popup();
  });
}
