"""The tool by which the agent opens and closes workspace tabs, and the `tabs` live view that obeys it."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator
from typing import Any, ClassVar, NamedTuple

from pydantic import Field
from pydantic_core import from_json

from deskhand.agent.conversations import Conversations
from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError
from deskhand.base.problems import NotFound
from deskhand.features.workbench.service import is_reachable, shown
from deskhand.guard.workspace import Workspace
from deskhand.protocol.workbench import TabChanged, TabKind
from deskhand.runtime.feature import Viewer

LOGGED_WITHIN_SECONDS = 10
TITLES = {
    ("files", False): Title("Show the files", "Showed the files", "显示文件列表"),
    ("files", True): Title("Close the file tree", "Closed the file tree", "关闭文件列表"),
    ("changes", False): Title("Show the changes", "Showed the changes", "显示更改"),
    ("changes", True): Title("Close the changes", "Closed the changes", "关闭更改列表"),
}


class _Expected(NamedTuple):
    conversation: str
    after: int
    call: str


class Screens:
    """The open apps, by owner. Each is told where in a log to expect a change, and so follows none idly."""

    def __init__(self) -> None:
        self.owners: dict[asyncio.Queue[_Expected], str] = {}

    async def stop(self, conversation: str) -> None:
        """A screen belongs to no run."""

    async def close(self) -> None:
        """Each view ends with its socket."""


class WorkspaceTab(Tool):
    """Open, switch to or close a tab beside the conversation, for the user to look at. You see nothing of it.

    `file` previews `path`, at `line` if given; `diff` shows what a run last did to it; `files` is the file
    tree; `changes` lists git's changes.
    """

    keywords: ClassVar[str] = "show display preview view panel tabs 打开 显示 预览 标签页 关闭"
    kind: TabKind = "file"
    path: str = ""
    line: int | None = Field(None, ge=1, le=2**31)
    close: bool = False

    def title(self, workspace: Workspace) -> Title:
        if (self.kind, self.close) in TITLES:
            return TITLES[self.kind, self.close]
        name = workspace.name(self.path)
        if self.close:
            return Title("Close the tab of", "Closed the tab of", "关闭标签页", name)
        if self.kind == "diff":
            return Title("Show the diff of", "Showed the diff of", "显示差异", name)
        return Title("Show", "Showed", "显示", f"{name}:{self.line}" if self.line else name)

    def _path(self, context: ToolContext) -> str:
        if self.kind in ("files", "changes"):
            return ""
        path = context.resolve(self.path)
        if not self.path or not is_reachable(context.workspace, path):
            raise ToolError("Give the path of a file in the workspace; no other can be shown.")
        if self.kind == "file" and not self.close and not path.is_file():
            raise ToolError(f"{self.path} is not a file. Find it with glob.")
        return shown(context.workspace, path)

    async def run(self, context: ToolContext) -> Result:
        path = await asyncio.to_thread(self._path, context)
        account = context.guard.account
        after = await Conversations(account).joining_point(context.conversation)
        owners = context.services.get(Screens).owners
        screens = [screen for screen, owner in owners.items() if owner == account.id]
        if not screens:
            return Result("The app is not open, so the user sees no tabs. Name the file in your answer.")
        for screen in screens:
            screen.put_nowait(_Expected(context.conversation, after, context.call))
        change = TabChanged(call=context.call, kind=self.kind, path=path, line=self.line, close=self.close)
        return Result("Closed, unless it has unsaved edits." if self.close else "Shown.", events=[change])


async def _once_logged(viewer: Viewer, expected: _Expected) -> TabChanged | None:
    batches = viewer.runs.bus.follow(Conversations(viewer.account), expected.conversation, expected.after)
    with contextlib.suppress(TimeoutError, NotFound):
        async with asyncio.timeout(LOGGED_WITHIN_SECONDS), contextlib.aclosing(batches):
            async for batch in batches:
                for event in (from_json(payload) for number, payload in batch if number):
                    if event["type"] == "tab_changed" and event["call"] == expected.call:
                        return TabChanged.model_validate(event)
    return None


async def tab_changes(viewer: Viewer) -> AsyncGenerator[dict[str, Any]]:
    """Those of all the viewer's conversations, from now on."""
    owners = viewer.runs.services.get(Screens).owners
    screen: asyncio.Queue[_Expected] = asyncio.Queue()
    owners[screen] = viewer.account.id
    try:
        while True:
            if change := await _once_logged(viewer, await screen.get()):
                yield change.model_dump()
    finally:
        del owners[screen]
