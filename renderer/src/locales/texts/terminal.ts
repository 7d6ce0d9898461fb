import type { Translation } from "../translation";

export const en = {
  terminal: {
    title: "Terminal",
    numbered: "Terminal {{number}}",
    toggle: "Show or hide the terminal",
    input: "Terminal input. Control+` leaves it.",
    starting: "Starting your shell…",
    exited: "The shell has exited. Press any key to start it again.",
    failed: "The shell exited with code {{code}}. Press any key to start it again.",
    closed: "This terminal was closed in another window.",
    reopen: "Open it again",
    closeTitle: "Close this terminal?",
    closeLead: "Closing it ends what is still running there:",
    close: "Close terminal",
  },
};

export const zh: Translation<typeof en> = {
  terminal: {
    title: "终端",
    numbered: "终端 {{number}}",
    toggle: "显示或隐藏终端",
    input: "终端输入。按 Control+` 离开。",
    starting: "正在启动 shell…",
    exited: "shell 已退出，按任意键重新启动。",
    failed: "shell 已退出（退出码 {{code}}），按任意键重新启动。",
    closed: "此终端已在另一个窗口中关闭。",
    reopen: "重新打开",
    closeTitle: "关闭此终端？",
    closeLead: "关闭后，其中仍在运行的程序会被结束：",
    close: "关闭终端",
  },
};
