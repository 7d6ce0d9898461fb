"""Creating, renaming and deleting in the tree. A link stands for itself, never for its target."""

import os
import shutil
import stat
from pathlib import Path

from deskhand.base.beneath import beneath
from deskhand.base.problems import Conflict, Problem
from deskhand.features.workbench.faults import explained, taken
from deskhand.features.workbench.listing import has_trash
from deskhand.features.workbench.service import place
from deskhand.guard.workspace import Workspace


def _entry(workspace: Workspace, given: str) -> Path:
    path = place(workspace, given, follow=False)
    if path == workspace.path or not workspace.contains(path):
        raise Problem(
            "Only what is inside the conversation's folder can be changed here; name something in it.",
            "此处只能更改对话文件夹里面的内容，请指定其中的文件或文件夹。",
        )
    if workspace.holds_private(path):
        raise Problem(
            f"{given} holds Deskhand's own data; quit Deskhand and use your file manager.",
            f"{given} 包含 Deskhand 自己的数据，请退出 Deskhand 后使用文件管理器。",
        )
    return path


def create(workspace: Workspace, given: str, *, folder: bool) -> None:
    with explained(given), beneath(_entry(workspace, given), create=True) as (name, parent):
        if folder:
            os.mkdir(name, dir_fd=parent)
        else:
            os.close(os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666, dir_fd=parent))


def rename(workspace: Workspace, given: str, to: str) -> None:
    source, target = _entry(workspace, given), _entry(workspace, to)
    if source == target:
        return
    if target.is_relative_to(source):
        raise Problem(
            "A folder cannot go inside itself; choose another name.", "文件夹不能移入自身，请换一个名称。"
        )
    with explained(given), beneath(source) as (old, old_parent):
        os.lstat(old, dir_fd=old_parent)
        with explained(to), beneath(target, create=True) as (new, new_parent):
            # Where names ignore case, a change of case finds the file itself at the target.
            recased = str(source).casefold() == str(target).casefold()
            if os.path.lexists(target) and (not recased or target.name in os.listdir(target.parent)):
                raise taken(to)
            os.rename(old, new, src_dir_fd=old_parent, dst_dir_fd=new_parent)


def delete(workspace: Workspace, given: str, *, permanently: bool) -> None:
    path = _entry(workspace, given)
    with explained(given), beneath(path) as (name, parent):
        is_folder = stat.S_ISDIR(os.lstat(name, dir_fd=parent).st_mode)
        if not permanently:
            _move_to_trash(path, given)
        elif is_folder:
            shutil.rmtree(name, dir_fd=parent)
        else:
            os.unlink(name, dir_fd=parent)


def _move_to_trash(path: Path, given: str) -> None:
    from send2trash import send2trash  # type: ignore[import-untyped]

    refusal = Conflict(
        f"No trash can take {given}; delete it permanently, or keep it.",
        f"无法将 {given} 移到回收站，可以永久删除，或保留它。",
    )
    if not has_trash():
        raise refusal
    try:
        send2trash(path)
    except OSError:
        raise refusal from None
