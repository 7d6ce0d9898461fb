"""Why undo does not cover something."""

import errno

from deskhand.guard.checkpoints.names import spelled
from deskhand.protocol.changes import Uncovered
from deskhand.protocol.shape import Words

REASONS = {
    "home": ("A whole home folder is too much to copy", "整个主文件夹太大，无法备份"),
    "quota": ("It does not fit in the space set aside for undo", "超出了为撤销预留的空间"),
    "disk": ("The disk is full", "磁盘已满"),
    "denied": ("Deskhand has no permission for it", "Deskhand 没有相应的权限"),
    "placeholder": ("It is in the cloud and has not been downloaded", "它在云端，尚未下载"),
    "fault": ("It could not be read or written", "无法读取或写入"),
    "deep": ("It is nested too deeply", "嵌套层级太深"),
    "store": ("The store of checkpoints cannot be used", "检查点存储无法使用"),
    "repository": ("Undo never touches your repository", "撤销从不改动你的仓库"),
    "moved": ("It was moved here from a place that undo does not cover", "它是从撤销范围之外移来的"),
    "regenerable": ("It can be regenerated, so it is not copied", "它可以重新生成，因此未备份"),
    "regenerate": (
        "It was deleted and had not been copied; install or build it again",
        "它已被删除且没有备份，请重新安装或构建",
    ),
    "missing": ("No copy of that version is kept", "没有保留该版本的副本"),
}


class Uncoverable(Exception):
    def __init__(self, reason: str) -> None:
        self.reason = reason


def reason_for(error: OSError | Uncoverable) -> str:
    if isinstance(error, Uncoverable):
        return error.reason
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "disk"
    return "denied" if isinstance(error, PermissionError) else "fault"


def uncovered(reasons: dict[str, str]) -> list[Uncovered]:
    words = {name: Words(en=REASONS[name][0], zh=REASONS[name][1]) for name in set(reasons.values())}
    return [Uncovered(path=spelled(path), reason=words[name]) for path, name in sorted(reasons.items())]
