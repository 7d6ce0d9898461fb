import type { Translation } from "../translation";

export const en = {
  updates: {
    title: "Updates",
    version: "Version",
    lead: "Nothing is installed until you agree.",
    check: "Check for updates",
    retry: "Try again",
    install: "Restart and update",
    postpone: "Not now",
    detail: "Details",
    notice: { ready: "Update ready", waiting: "Updating after this work" },
    off: {
      local: "This copy was built locally, so it gets no updates. Install a release to get them.",
      unpacked: "This copy was unpacked rather than installed, so it cannot update itself.",
    },
    stage: {
      unchecked: "Deskhand looks for a newer version every hour.",
      checking: "Looking for a newer version…",
      current: "This is the newest version, as of {{time}}.",
      downloading: "Downloading version {{next}}…",
      ready:
        "Version {{next}} is downloaded and verified. Tasks that wait for you are kept; terminals and background jobs end.",
      waiting: "Deskhand will restart into version {{next}} as soon as no task is running.",
      installing: "Installing version {{next}}…",
    },
    failed: {
      check: "The list of versions could not be read: check your connection and try again.",
      download: "The download did not finish: check your connection and free disk space, then try again.",
      damaged: "The download failed verification and was thrown away: try again.",
      install: "The update could not be installed: try again, or run the new version's installer yourself.",
    },
  },
};

export const zh: Translation<typeof en> = {
  updates: {
    title: "更新",
    version: "版本",
    lead: "经你同意后才会安装。",
    check: "检查更新",
    retry: "重试",
    install: "重启并更新",
    postpone: "暂不更新",
    detail: "详情",
    notice: { ready: "更新已就绪", waiting: "任务结束后更新" },
    off: {
      local: "这是本地构建的版本，不会收到更新。如需更新，请安装正式发布的版本。",
      unpacked: "当前程序是解压运行的，未经安装，因此无法自动更新。",
    },
    stage: {
      unchecked: "Deskhand 每小时检查一次新版本。",
      checking: "正在检查新版本…",
      current: "已是最新版本（检查于 {{time}}）。",
      downloading: "正在下载 {{next}} 版…",
      ready: "{{next}} 版已下载并通过校验。等你处理的任务会保留，终端和后台作业会结束。",
      waiting: "等正在运行的任务结束后，Deskhand 会重启并更新到 {{next}} 版。",
      installing: "正在安装 {{next}} 版…",
    },
    failed: {
      check: "无法获取版本信息：请检查网络连接后重试。",
      download: "下载未完成：请检查网络连接和磁盘空间后重试。",
      damaged: "下载的文件未通过校验，已被丢弃：请重试。",
      install: "无法安装更新：请重试，或手动运行新版本的安装程序。",
    },
  },
};
