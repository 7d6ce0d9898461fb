"""The workspace's files for a plugin. What the agent would have to ask to read, a plugin cannot."""

import asyncio
import base64
import os
import stat
from contextlib import aclosing, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from deskhand.agent.tool import reads
from deskhand.base.beneath import open_beneath
from deskhand.base.problems import NotFound, Problem
from deskhand.base.text import Text
from deskhand.features.plugins.session import Session
from deskhand.features.search.service import file_names
from deskhand.features.workbench.service import locate, spelled, workspace_of
from deskhand.guard.workspace import Workspace

MOST_FILES = 5000
MOST_BYTES = 20_000_000


async def in_workspace(session: Session, path: str) -> tuple[Workspace, Path]:
    workspace, found = await locate(session.store, session.conversation, path[:4097])
    if workspace.is_own_file(found):
        raise _off_limits(path)
    return workspace, found


def _off_limits(path: str) -> Problem:
    return Problem(
        f"Plugins may not open {path[:200]}; choose another file.",
        f"插件不能打开 {path[:200]}，请选择其他文件。",
    )


async def list_files(session: Session, pattern: Annotated[str, Field(max_length=200)] = "*") -> object:
    """Those that git does not ignore, and whose path fits the pattern whatever its case."""
    workspace = await workspace_of(session.store, session.conversation)
    policy, found = session.policy(workspace, "read_file"), list[dict[str, object]]()

    def take(batch: list[bytes]) -> None:
        for name in map(os.fsdecode, batch):
            path = os.path.join(workspace.path, name)
            if fnmatchcase(name.lower(), pattern.lower()) and not policy.conceals(path, workspace.path):
                with suppress(OSError):
                    status = os.stat(path)
                    found.append({"path": spelled(name), "size": status.st_size, "modified": status.st_mtime})

    async with aclosing(file_names(workspace.path)) as batches:
        async for batch in batches:
            await asyncio.to_thread(take, batch)
            if len(found) >= MOST_FILES:
                break
    return sorted(found[:MOST_FILES], key=lambda file: str(file["path"]))


def _bytes(found: Path, path: str) -> bytes:
    try:
        descriptor = open_beneath(found)
        try:
            if not stat.S_ISREG(os.fstat(descriptor).st_mode):
                raise FileNotFoundError
            with open(descriptor, "rb", closefd=False) as file:
                data = file.read(MOST_BYTES + 1)
        finally:
            os.close(descriptor)
    except OSError:
        raise NotFound(
            f"{path} is not a file that can be read; check its name.",
            f"{path} 不是可读取的文件，请检查名称。",
        ) from None
    if len(data) > MOST_BYTES:
        raise Problem(
            f"{path} is larger than 20 MB; choose a smaller file.", f"{path} 超过 20 MB，请选择较小的文件。"
        )
    return data


async def readable(session: Session, path: str) -> Path:
    workspace, found = await in_workspace(session, path)
    if session.policy(workspace, "read_file").judge(reads(found)).verdict != "allow":
        raise _off_limits(path)
    return found


async def read_file(session: Session, path: str, encoding: Literal["text", "base64"] = "text") -> str:
    data = await asyncio.to_thread(_bytes, await readable(session, path), path)
    if encoding == "base64":
        return base64.b64encode(data).decode()
    if (text := await asyncio.to_thread(Text.decode, data)) is None:
        raise Problem(f"{path} is not text; choose another file.", f"{path} 不是文本文件，请选择其他文件。")
    return text.content
