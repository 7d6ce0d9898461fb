"""Finding files by a few letters of their paths."""

import asyncio
import contextlib
import heapq
import os
import re
import time
from dataclasses import dataclass

from deskhand.features.search.service import file_names
from deskhand.features.workbench.service import spelled
from deskhand.guard.workspace import Workspace
from deskhand.protocol.workbench import FoundFile

MOST_FILES = 500_000
MOST_SECONDS = 5
# A listing is kept for this many times as long as it took: a small folder is always fresh.
KEPT_FOR = 20


@dataclass(frozen=True)
class _Index:
    """A folder's path ends in a slash."""

    paths: list[str]
    folded: list[str]

    @classmethod
    def of(cls, workspace: Workspace, names: list[bytes]) -> "_Index":
        paths = spelled(os.fsdecode(b"\0".join(names))).split("\0") if names else []
        if workspace.holds_private(workspace.path):
            paths = [path for path in paths if not workspace.is_private(os.path.join(workspace.path, path))]
        level = set(paths)
        folders: set[str] = set()
        while level := {path.rpartition("/")[0] for path in level} - folders - {""}:
            folders |= level
        paths += (f"{folder}/" for folder in folders)
        return cls(paths, list(map(str.casefold, paths)))

    def best(self, query: str, limit: int) -> list[FoundFile]:
        wanted = query.casefold().replace("\\", "/").strip()
        letters = [re.escape(letter) for letter in wanted if not letter.isspace()]
        in_order = re.compile("".join(f"[^{letter}]*+{letter}" for letter in letters)).match

        def distance(path: str) -> int:
            name = path.rstrip("/").rpartition("/")[2]
            if wanted not in path:
                return 4 if in_order(name) else 5
            if not name.startswith(wanted):
                return 2 if wanted in name else 3
            return 0 if wanted in (name, name.rpartition(".")[0]) else 1

        ranked = (
            (distance(path) if wanted else path[0] == ".", path.count("/", 0, -1), len(path), path, index)
            for index, path in enumerate(self.folded)
            if in_order(path)
        )
        found = (self.paths[rank[-1]] for rank in heapq.nsmallest(limit, ranked))
        return [FoundFile(path=path.rstrip("/"), folder=path.endswith("/")) for path in found]


class Finder:
    """Lists a folder once for all the keys of a word that is being typed."""

    def __init__(self) -> None:
        self._indexes: dict[str, asyncio.Task[_Index]] = {}

    async def find(self, workspace: Workspace, query: str, limit: int) -> list[FoundFile]:
        key = str(workspace.path)
        if key not in self._indexes:
            self._indexes[key] = asyncio.create_task(self._index(workspace))
        index = await asyncio.shield(self._indexes[key])
        return await asyncio.to_thread(index.best, query, limit)

    async def _index(self, workspace: Workspace) -> _Index:
        start, names = time.monotonic(), list[bytes]()
        try:
            with contextlib.suppress(TimeoutError):
                async with (
                    asyncio.timeout(MOST_SECONDS),
                    contextlib.aclosing(file_names(workspace.path)) as batches,
                ):
                    async for batch in batches:
                        names += batch
                        if len(names) >= MOST_FILES:
                            break
            return await asyncio.to_thread(_Index.of, workspace, names)
        finally:
            kept = KEPT_FOR * (time.monotonic() - start)
            asyncio.get_running_loop().call_later(kept, self._indexes.pop, str(workspace.path), None)

    def forget(self, workspace: Workspace) -> None:
        self._indexes.pop(str(workspace.path), None)

    async def stop(self, conversation: str) -> None:
        """A listing belongs to no run."""

    async def close(self) -> None:
        for task in self._indexes.values():
            task.cancel()
