import type { Translation } from "../translation";

export const en = {
  layout: {
    hideSidebar: "Collapse the sidebar",
    showSidebar: "Expand the sidebar",
    toggleSidebar: "Collapse or expand the sidebar",
  },
  panel: {
    title: "Workspace panel",
    toggle: "Show or hide the workspace panel",
    hide: "Back to the conversation",
    resize: "Width of the workspace panel",
    tabs: "Workspace tabs",
    newTab: "New tab",
    closeTab: "Close tab",
  },
  tree: {
    title: "Files",
    open: "Show files",
  },
};

export const zh: Translation<typeof en> = {
  layout: {
    hideSidebar: "收起侧边栏",
    showSidebar: "展开侧边栏",
    toggleSidebar: "收起或展开侧边栏",
  },
  panel: {
    title: "工作区面板",
    toggle: "显示或隐藏工作区面板",
    hide: "返回对话",
    resize: "工作区面板的宽度",
    tabs: "工作区标签页",
    newTab: "新建标签页",
    closeTab: "关闭标签页",
  },
  tree: {
    title: "文件",
    open: "查看文件",
  },
};
