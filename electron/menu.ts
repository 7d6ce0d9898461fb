import { app, dialog, type MenuItemConstructorOptions as Item, Menu } from "electron";
import { say } from "./language.ts";
import { NEW_CONVERSATION, order } from "./orders.ts";
import { type Role, roleItem } from "./roles.ts";
import { checkForUpdates } from "./updates.ts";
import { showWindow } from "./window.ts";

const LINE: Item = { type: "separator" };

const roles = (...names: Role[]) => names.map(roleItem);

/** One of the page's actions. Its keys are only shown here: the page handles them. */
function pageItem(label: string, action: string, accelerator?: string): Item {
  return { label, accelerator, registerAccelerator: false, click: () => order({ action }) };
}

function showAbout(): void {
  void dialog.showMessageBox({
    title: say("About Deskhand", "关于 Deskhand"),
    message: `Deskhand ${app.getVersion()}`,
    detail: `${say("A local-first AI agent: give it a folder and a task.", "本地优先的 AI 智能体：给它一个文件夹和一项任务。")}\n\nElectron ${process.versions.electron}`,
    buttons: [say("OK", "好")],
  });
}

function update(): void {
  showWindow();
  checkForUpdates();
}

/** On macOS, copy and paste work only through a menu that holds them. */
export function installMenu(quit: () => void): void {
  const mac = process.platform === "darwin";
  const fresh = pageItem(say("New Conversation", "新对话"), NEW_CONVERSATION, "CmdOrCtrl+Shift+O");
  const settings = pageItem(say("Settings…", "设置…"), "settings.settings", "CmdOrCtrl+,");
  const leave = { label: say("Quit Deskhand", "退出 Deskhand"), accelerator: "CmdOrCtrl+Q", click: quit };
  const about = { label: say("About Deskhand", "关于 Deskhand"), click: showAbout };
  const updates = { label: say("Check for Updates…", "检查更新…"), click: update };
  const hiding = roles("hide", "hideOthers", "unhide");
  const application: Item = {
    label: "Deskhand",
    submenu: [about, updates, LINE, settings, LINE, roleItem("services"), LINE, ...hiding, LINE, leave],
  };
  const windows: Item = {
    label: say("Window", "窗口"),
    role: "window",
    submenu: roles("minimize", "zoom", "front"),
  };
  const template: Item[] = [
    ...(mac ? [application] : []),
    {
      label: say("&File", "文件"),
      submenu: [fresh, LINE, ...(mac ? roles("close") : [settings, LINE, roleItem("close"), leave])],
    },
    {
      label: say("&Edit", "编辑"),
      submenu: [...roles("undo", "redo"), LINE, ...roles("cut", "copy", "paste", "selectAll")],
    },
    {
      label: say("&View", "视图"),
      submenu: [
        pageItem(say("Search and Commands…", "搜索与命令…"), "palette.open", "CmdOrCtrl+K"),
        LINE,
        pageItem(say("Zoom In", "放大"), "settings.zoomIn", "CmdOrCtrl+="),
        pageItem(say("Zoom Out", "缩小"), "settings.zoomOut", "CmdOrCtrl+-"),
        pageItem(say("Actual Size", "实际大小"), "settings.zoomReset", "CmdOrCtrl+0"),
        LINE,
        ...roles("togglefullscreen", "reload", "toggleDevTools"),
      ],
    },
    // Elsewhere its Alt+W would be the page's key for closing a tab.
    ...(mac ? [windows] : []),
    {
      label: say("&Help", "帮助"),
      role: "help",
      submenu: [
        pageItem(say("Keyboard Shortcuts", "键盘快捷键"), "palette.sheet", "CmdOrCtrl+/"),
        pageItem(say("Status and Log", "状态与日志"), "settings.status"),
        ...(mac ? [] : [LINE, updates, about]),
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
