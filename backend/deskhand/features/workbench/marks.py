"""The `marks` live view: the files that the agent read or changed, from the log."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Iterable
from typing import Any

from pydantic_core import from_json

from deskhand.agent.conversations import Conversations
from deskhand.features.files.service import seen_paths
from deskhand.features.workbench.service import shown, workspace_of
from deskhand.guard.workspace import Workspace
from deskhand.protocol.workbench import Mark
from deskhand.runtime.feature import Viewer

TYPES = ("tool_finished", "files_changed", "files_restored")


class _Marks:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._read: set[str] = set()
        self._runs: dict[str, set[str]] = {}

    def _apply(self, event: dict[str, Any]) -> list[str]:
        paths: list[str] = []
        if event["type"] == "tool_finished":
            paths = seen_paths(event["facts"])
            self._read.update(paths)
        elif event["type"] == "files_changed":
            paths = [change["path"] for change in event["changes"] if not change["uncertain"]]
        elif event["type"] == "files_restored":
            paths = event["restored"]
        if "run" in event:
            for path in paths:
                runs = self._runs.setdefault(path, set())
                (runs.discard if event.get("direction") == "undo" else runs.add)(event["run"])
        return paths

    def take(self, payloads: Iterable[str]) -> dict[str, Mark | None]:
        """The marks of the files that these events are about."""
        touched: set[str] = set()
        for event in sorted(map(from_json, payloads), key=lambda event: event["number"]):
            touched.update(self._apply(event))
        return {
            shown(self._workspace, path): self._mark(path)
            for path in touched
            if self._workspace.contains(path)
        }

    def _mark(self, path: str) -> Mark | None:
        if self._runs.get(path):
            return "changed"
        return "read" if path in self._read else None


async def changing_marks(viewer: Viewer) -> AsyncGenerator[dict[str, Mark | None]]:
    """All the marks, and then those that change."""
    store, id = Conversations(viewer.account), str(viewer.parameters.get("conversation"))
    marks = _Marks(await workspace_of(store, id))
    # Events that are logged between these reads are followed again, which changes nothing.
    after = await store.joining_point(id)
    stored = [payload for type in TYPES for payload in await store.events_of(id, type)]
    yield await asyncio.to_thread(marks.take, stored)
    async with contextlib.aclosing(viewer.runs.bus.follow(store, id, after)) as batches:
        async for batch in batches:
            if changed := marks.take(payload for number, payload in batch if number):
                yield changed
