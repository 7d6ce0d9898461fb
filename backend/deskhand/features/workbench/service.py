"""Paths as the app names them, and the files that they may lead to."""

import asyncio
import os
import re
from pathlib import Path

from deskhand.agent.conversations import Conversations
from deskhand.base.problems import Problem
from deskhand.base.text import storable
from deskhand.guard.workspace import Workspace, still_there

# JSON and URLs cannot carry a byte that is not UTF-8, so each travels as a private-use character.
_FIRST = 0x10FE00
_NEEDS_SPELLING = re.compile("[\udc80-\udcff\U0010fe80-\U0010feff]")
_SPELLED = re.compile("[\U0010fe80-\U0010feff]+")


def spelled(path: str) -> str:
    """A name from the disk as text that `locate` turns back into the same name."""
    if path.isascii():
        return path
    return _NEEDS_SPELLING.sub(
        lambda found: "".join(chr(_FIRST + byte) for byte in found[0].encode(errors="surrogateescape")), path
    )


def unspelled(path: str) -> str:
    return _SPELLED.sub(
        lambda found: bytes(ord(each) - _FIRST for each in found[0]).decode(errors="surrogateescape"), path
    )


def shown(workspace: Workspace, path: Path | str) -> str:
    return spelled(workspace.show(path))


def is_reachable(workspace: Workspace, path: Path | str) -> bool:
    return workspace.is_own_file(path) or (workspace.contains(path) and not workspace.is_private(path))


def place(workspace: Workspace, path: str, *, follow: bool = True) -> Path:
    """Where the path leads. Without `follow`, a link at its end stands for itself. Touches the disk."""
    if "\0" in path or storable(path) != path:
        raise Problem("That is not a valid path; check its spelling.", "路径无效，请检查拼写。")
    # Joined first, so that a file named "~" is not taken for the home folder.
    found = workspace.resolve(os.path.join(workspace.path, unspelled(path)), follow=follow)
    if is_reachable(workspace, found):
        return found
    if workspace.contains(found):
        raise Problem(
            f"{path} is Deskhand's own data, which is not shown here; choose another file.",
            f"{path} 是 Deskhand 自己的数据，不在此显示，请选择其他文件。",
        )
    raise Problem(
        f"{path} leads outside this conversation's folder; open it with another program, or copy it in.",
        f"{path} 位于此对话的文件夹之外，请用其他程序打开，或将它复制进来。",
    )


async def workspace_of(conversations: Conversations, id: str) -> Workspace:
    folder = (await conversations.get(id)).workspace
    return conversations.workspace(id, await asyncio.to_thread(still_there, folder))


async def locate(conversations: Conversations, id: str, path: str) -> tuple[Workspace, Path]:
    """A path that the user names, with its links resolved. It need not exist; open it with `open_beneath`."""
    workspace = await workspace_of(conversations, id)
    return workspace, await asyncio.to_thread(place, workspace, path)
