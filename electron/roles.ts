import type { MenuItemConstructorOptions } from "electron";
import { say } from "./language.ts";

// Electron's own labels are in English only.
const LABELS = {
  undo: ["Undo", "撤销"],
  redo: ["Redo", "重做"],
  cut: ["Cut", "剪切"],
  copy: ["Copy", "复制"],
  paste: ["Paste", "粘贴"],
  selectAll: ["Select All", "全选"],
  reload: ["Reload", "重新加载"],
  toggleDevTools: ["Developer Tools", "开发者工具"],
  togglefullscreen: ["Full Screen", "全屏"],
  minimize: ["Minimise", "最小化"],
  zoom: ["Zoom", "缩放"],
  front: ["Bring All to Front", "前置全部窗口"],
  close: ["Close Window", "关闭窗口"],
  services: ["Services", "服务"],
  hide: ["Hide Deskhand", "隐藏 Deskhand"],
  hideOthers: ["Hide Others", "隐藏其他"],
  unhide: ["Show All", "全部显示"],
} as const;

export type Role = keyof typeof LABELS;

export function roleItem(role: Role): MenuItemConstructorOptions {
  const [en, zh] = LABELS[role];
  return { role, label: say(en, zh) };
}
