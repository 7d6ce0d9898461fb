"""The tools that make a repository."""

import contextlib
import os
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from deskhand.agent.tool import Title, ToolContext, ToolError
from deskhand.base.beneath import beneath
from deskhand.features.git.address import Address
from deskhand.features.git.arguments import Name, Text
from deskhand.features.git.fetching import clone
from deskhand.features.git.repository import Repository
from deskhand.features.git.runner import Git
from deskhand.features.git.tools.base import GitTool, Scope
from deskhand.features.git.tools.remotes import SIGN_IN, reading_effects, signs_in
from deskhand.guard.sandbox.environment import without_tokens
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect


def make_folder(path: Path) -> None:
    """A sandbox can open only what exists."""
    with beneath(path, create=True) as (name, folder), contextlib.suppress(FileExistsError):
        os.mkdir(name, dir_fd=folder)


def _given(url: str, context: ToolContext) -> Address:
    address = Address.parse(url, context.workspace.path)
    if not address.is_ssh and address.shown != address.url:
        raise ToolError("Leave the user and password out of the address. sign_in=true uses the user's own.")
    return address


class GitInit(GitTool):
    """Make `folder` a git repository. With `origin`, also give it that remote if it has none."""

    keywords: ClassVar[str] = "create new repository add remote 初始化 新建 仓库 远程"
    touches: ClassVar[Scope] = "files"
    origin: Text | None = None

    def title(self, workspace: Workspace) -> Title:
        return Title(
            "Start a repository in", "Started a repository in", "初始化仓库", workspace.name(self.folder)
        )

    def command(self) -> list[str]:
        return ["init"]

    def repository(self, context: ToolContext) -> Repository:
        folder = context.resolve(self.folder)
        found = Repository.around(folder) if os.path.lexists(Repository.to_be(folder).own) else None
        return found if found and found.top == folder else Repository.new(folder)

    async def act(self, git: Git, context: ToolContext) -> str:
        origin = _given(self.origin, context) if self.origin else None
        make_folder(git.folder)
        said = (
            "It is a repository already."
            if git.repository.own.exists()
            else (await git.arrange("init", "-q")).text
        )
        if origin:
            await git.arrange("remote", "add", "--", "origin", origin.url)
        return said


class GitClone(GitTool):
    """Clone a git repository from an https or SSH address, or a path, into the new or empty `folder`."""

    keywords: ClassVar[str] = "download copy github gitlab repository 克隆 下载 仓库"
    touches: ClassVar[Scope] = "files"
    url: Text
    folder: Text = Field("", description="Default: the repository's name")
    branch: Name | None = None
    depth: int | None = Field(None, ge=1)
    sign_in: bool = SIGN_IN

    def model_post_init(self, context: object) -> None:
        name = without_tokens(self.url).replace(":", "/").removesuffix("/.git").rstrip("/").rpartition("/")[2]
        self.folder = self.folder or f"./{name.removesuffix('.git')}"

    def title(self, workspace: Workspace) -> Title:
        return Title("Clone", "Cloned", "克隆", without_tokens(self.url))

    def command(self) -> list[str]:
        return ["clone", without_tokens(self.url), "."]

    def repository(self, context: ToolContext) -> Repository:
        return Repository.new(context.resolve(self.folder))

    async def _address(self, context: ToolContext) -> Address:
        url = _given(self.url, context).url
        return Address.rewritten(url, await self.config(context), context.workspace.path)

    async def more_effects(self, context: ToolContext) -> list[Effect]:
        return reading_effects(context, await self._address(context), sign_in=self.sign_in)

    async def act(self, git: Git, context: ToolContext) -> str:
        if git.folder.is_dir() and any(git.folder.iterdir()):
            raise ToolError(f"{self.folder} is not empty. Choose another folder.")
        address = await self._address(context)
        make_folder(git.folder)
        await clone(git, address, self.branch, self.depth, signed_in=signs_in(address, self.sign_in))
        shown = context.workspace.show(git.folder)
        return f"Cloned into {shown}. Give the other git tools folder={shown!r}."
