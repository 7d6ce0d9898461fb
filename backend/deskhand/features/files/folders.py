"""Listing, moving and deleting."""

import asyncio
import errno
import os
import shutil
import stat
from contextlib import ExitStack
from pathlib import Path
from typing import ClassVar

from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError, reads, writes
from deskhand.base.beneath import beneath, open_beneath
from deskhand.features.files import content
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect

LISTED_AT_MOST = 1000


def listing(folder: Path) -> str:
    with ExitStack() as stack:
        handle: int | Path = folder
        if os.scandir in os.supports_fd:
            handle = open_beneath(folder)
            stack.callback(os.close, handle)
        entries = sorted(
            os.scandir(handle), key=lambda entry: (not entry.is_dir(follow_symlinks=False), entry.name)
        )
        lines = [_describe(folder, entry) for entry in entries[:LISTED_AT_MOST]]
    if len(entries) > LISTED_AT_MOST:
        lines.append(f"[{len(entries) - LISTED_AT_MOST:,} more. Narrow it down with glob.]")
    return "\n".join(lines) or "(the folder is empty)"


def _describe(folder: Path, entry: os.DirEntry[str]) -> str:
    if entry.is_symlink():
        return f"{entry.name} -> {os.readlink(folder / entry.name)}"
    return f"{entry.name}/" if entry.is_dir() else f"{entry.name} ({entry.stat().st_size:,} bytes)"


def _existing(context: ToolContext, given: str) -> Path:
    workspace, path = context.workspace, context.resolve(given, follow=False)
    if workspace.path.is_relative_to(path):
        raise ToolError(f"{given!r} is the workspace itself, or holds it. Name something inside.")
    if workspace.contains(path) and not os.path.lexists(path):
        raise ToolError(f"{given} does not exist. Find it with glob.")
    return path


class ListFolder(Tool):
    """List what a folder holds, with sizes."""

    keywords: ClassVar[str] = "ls directory dir files 列出 目录 文件夹"
    path: str = "."

    def title(self, workspace: Workspace) -> Title:
        return Title("List", "Listed", "列出", workspace.name(self.path))

    async def effects(self, context: ToolContext) -> list[Effect]:
        return [reads(context.resolve(self.path))]

    async def run(self, context: ToolContext) -> Result:
        return Result(await asyncio.to_thread(listing, context.resolve(self.path)))


class MoveFile(Tool):
    """Move or rename a file or folder. `target` is its whole new path. Never overwrites."""

    keywords: ClassVar[str] = "rename mv 移动文件 重命名 改名"
    source: str
    target: str

    def title(self, workspace: Workspace) -> Title:
        return Title(
            "Move", "Moved", "移动", f"{workspace.name(self.source)} → {workspace.name(self.target)}"
        )

    async def effects(self, context: ToolContext) -> list[Effect]:
        source = Effect(kind="delete", target=str(_existing(context, self.source)))
        return [source, writes(context.resolve(self.target, follow=False))]

    async def run(self, context: ToolContext) -> Result:
        source = _existing(context, self.source)
        target = context.resolve(self.target, follow=False)
        await asyncio.to_thread(self._move, source, target)
        known = context.facts.get(content.fact_name(source), content.GONE)
        facts = {content.fact_name(source): content.GONE, content.fact_name(target): known}
        return Result(f"Moved {self.source} to {self.target}.", facts=facts)

    def _move(self, source: Path, target: Path) -> None:
        # Where names ignore case, a change of case finds the file itself at the target.
        recased = str(source).casefold() == str(target).casefold() and target.name not in os.listdir(
            target.parent
        )
        if os.path.lexists(target) and not recased:
            raise ToolError(
                f"{self.target} already exists. Give the whole new path, with a name that is free."
            )
        if target.is_relative_to(source) and not recased:
            raise ToolError("A folder cannot be moved into itself.")
        with beneath(source) as (old, old_folder), beneath(target, create=True) as (new, new_folder):
            try:
                os.rename(old, new, src_dir_fd=old_folder, dst_dir_fd=new_folder)
            except OSError as error:
                if error.errno != errno.EXDEV:
                    raise
                shutil.move(source, target)


class DeleteFile(Tool):
    """Delete a file, or a folder. A folder that is not empty needs `recursive`."""

    keywords: ClassVar[str] = "remove rm erase directory 删除文件 移除"
    path: str
    recursive: bool = False

    def title(self, workspace: Workspace) -> Title:
        if self.recursive:
            return Title("Delete the whole of", "Deleted the whole of", "删除整个", workspace.name(self.path))
        return Title("Delete", "Deleted", "删除", workspace.name(self.path))

    async def effects(self, context: ToolContext) -> list[Effect]:
        return [Effect(kind="delete", target=str(_existing(context, self.path)))]

    async def run(self, context: ToolContext) -> Result:
        path = _existing(context, self.path)
        await asyncio.to_thread(self._delete, path)
        return Result(f"Deleted {self.path}.", facts={content.fact_name(path): content.GONE})

    def _delete(self, path: Path) -> None:
        with beneath(path) as (name, folder):
            if not stat.S_ISDIR(os.lstat(name, dir_fd=folder).st_mode):
                os.unlink(name, dir_fd=folder)
            elif self.recursive or not any(path.iterdir()):
                shutil.rmtree(name, dir_fd=folder)
            else:
                raise ToolError(f"{self.path} is not empty. Set recursive=true to delete all that it holds.")
