"""The `folder` live view: what changes directly inside a few folders."""

import asyncio
import contextlib
import os
import threading
from collections.abc import AsyncGenerator, Iterator
from typing import Any

from deskhand.agent.conversations import Conversations
from deskhand.base.problems import Problem
from deskhand.features.workbench.listing import stamp_of
from deskhand.features.workbench.service import place, spelled, workspace_of
from deskhand.guard.workspace import Workspace
from deskhand.protocol.workbench import FolderNews, WatchedFolders
from deskhand.runtime.feature import Viewer

GATHER_MS = 500
QUIET_MS = 50
LOOK_MS = 1000


class _Watch:
    """The system's notices are quick, and a look each second covers the folders that give none."""

    def __init__(self, workspace: Workspace, folders: list[str], stop: threading.Event) -> None:
        self._workspace = workspace
        self._folders = folders
        self._stop = stop
        self._stamps: dict[str, str | None] = {}

    def _look(self) -> dict[str, tuple[str, os.stat_result]]:
        found = {}
        for folder in self._folders:
            with contextlib.suppress(OSError, Problem):
                path = place(self._workspace, folder)
                found[folder] = str(path), path.stat()
        return found

    def _news(
        self, places: dict[str, tuple[str, os.stat_result]], notices: set[tuple[int, str]]
    ) -> FolderNews:
        from watchfiles import Change

        stamps = {name: stamp_of(places[name][1]) if name in places else None for name in self._folders}
        news = FolderNews(paths=[], stamps=dict(stamps.items() - self._stamps.items()))
        self._stamps = stamps
        names: dict[str, list[str]] = {}
        for folder, (path, _) in places.items():
            names.setdefault(path, []).append(folder)
        paths = set()
        for change, path in notices:
            parent, name = os.path.split(path)
            for folder in names.get(parent, ()):
                paths.add(spelled(name) if folder in ("", ".") else f"{folder.rstrip('/')}/{spelled(name)}")
                # Two changes within one tick of the disk's clock leave the same stamp.
                if change != Change.modified:
                    news.stamps[folder] = None
        news.paths = sorted(paths)
        return news

    def __iter__(self) -> Iterator[FolderNews]:
        from watchfiles import Change
        from watchfiles._rust_notify import RustNotify

        while not self._stop.is_set():
            inodes = {path: status.st_ino for path, status in self._look().values()}
            watcher = None
            with contextlib.suppress(OSError, RuntimeError):
                paths = [path for path in inodes if spelled(path) == path]
                watcher = RustNotify(paths, False, False, 0, False, True)
            with watcher or contextlib.nullcontext():
                yield self._news(self._look(), set())
                while not self._stop.is_set():
                    try:
                        heard = watcher and watcher.watch(GATHER_MS, QUIET_MS, LOOK_MS, self._stop)
                    except (OSError, RuntimeError):  # as for a name that is not UTF-8
                        self._stop.wait(GATHER_MS / 1000)
                        break
                    if watcher is None:
                        self._stop.wait(LOOK_MS / 1000)
                    notices, places = heard if isinstance(heard, set) else set(), self._look()
                    news = self._news(places, notices)
                    if news.paths or news.stamps:
                        yield news
                    # A folder that is made anew needs a new watch, even if it gets its old inode.
                    removed = any((Change.deleted, path) in notices for path in inodes)
                    if removed or inodes != {path: status.st_ino for path, status in places.values()}:
                        break


async def folder_news(viewer: Viewer) -> AsyncGenerator[dict[str, Any]]:
    wanted = WatchedFolders.model_validate(viewer.parameters)
    workspace = await workspace_of(Conversations(viewer.account), wanted.conversation)
    loop, stop = asyncio.get_running_loop(), threading.Event()
    arrivals: asyncio.Queue[FolderNews] = asyncio.Queue()

    def watch() -> None:
        for news in _Watch(workspace, wanted.folders, stop):
            if not stop.is_set():
                loop.call_soon_threadsafe(arrivals.put_nowait, news)

    # A thread of its own, since it waits for as long as the view is open and would starve a pool.
    threading.Thread(target=watch, name="folder watch").start()
    try:
        while True:
            yield (await arrivals.get()).model_dump()
    finally:
        stop.set()
