"""Adding a model or llama.cpp to the home folder, and deleting it."""

import asyncio
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

import psutil

from deskhand.base.account import Installation
from deskhand.base.downloads import Progress, copy_in, taking_turns, unfinished
from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Conflict, Problem
from deskhand.features.local_model import release
from deskhand.features.local_model.hubs import fetch_model
from deskhand.features.local_model.offers import OFFERS, PROGRAM
from deskhand.models.local import LocalServers
from deskhand.models.local.gguf import examine
from deskhand.models.local.program import own_folder
from deskhand.models.local.shelf import Record, missing
from deskhand.models.providers import MANAGED, default_model


class Stock:
    def __init__(self, installation: Installation, servers: LocalServers) -> None:
        self.installation = installation
        self.servers = servers
        self.shelf = servers.shelf
        self._home = installation.home

    def target(self, name: str) -> Path:
        return release.archive_path(self._home) if name == PROGRAM else self.shelf.file(name)

    def _lock(self, name: str) -> ProcessLock:
        return ProcessLock(self._home.locks / f"{name}.download")

    async def add_model(
        self, name: str, source: str, environment: Mapping[str, str], progress: Progress
    ) -> None:
        file, memory = self.shelf.file(name), psutil.virtual_memory().total
        async with taking_turns(self._lock(name), file, progress):
            before = _identity(file)
            try:
                if not self.shelf.ready(name):
                    self.shelf.note(name, Record(source))
                if os.path.isabs(source):
                    await asyncio.to_thread(examine, Path(source), source, memory)
                    await copy_in(Path(source), file, progress)
                else:
                    settings = self.installation.settings.read().downloads
                    await fetch_model(source, file, settings, environment, progress)
                try:
                    self.shelf.note(name, await asyncio.to_thread(examine, file, source, memory))
                except Problem:
                    file.unlink()
                    raise
            finally:
                if not file.exists() and not unfinished(file):
                    self.shelf.record_file(name).unlink(missing_ok=True)
            if _identity(file) != before:
                await self.servers.release(name)

    async def add_program(self, file: str, environment: Mapping[str, str], progress: Progress) -> None:
        archive = self.target(PROGRAM)
        before = _identity(own_folder(self._home))
        async with taking_turns(self._lock(PROGRAM), archive, progress):
            if file:
                await release.check_brought(Path(file), progress)
            elif _identity(own_folder(self._home)) != before:  # another pull has just installed it
                return
            else:
                settings = self.installation.settings.read().downloads
                await release.fetch_release(self._home, settings, environment, progress)
            await self.servers.close()
            await release.install(Path(file) if file else archive, self._home, progress)
            _delete(archive)

    def adopt(self, name: str, environment: Mapping[str, str]) -> None:
        """Make it the default, if there is none."""
        settings = self.installation.settings
        if not default_model(settings.read(), environment):
            settings.change(lambda document: document.update(model=f"{MANAGED}/{name}"))

    async def delete(self, name: str, *, failed: bool) -> None:
        """`failed` says that there was a pull to forget, which may have left nothing."""
        target = self.target(name)
        if not (failed or name == PROGRAM or name in OFFERS or self.shelf.record(name) or target.exists()):
            raise missing(name)
        lock = self._lock(name)
        if not lock.acquire():
            raise Conflict(
                f"Another Deskhand is downloading {name}; stop that first.",
                f"另一个 Deskhand 正在下载 {name}，请先停止它。",
            )
        try:
            if name == PROGRAM:
                await self.servers.close()
                await asyncio.to_thread(shutil.rmtree, own_folder(self._home), ignore_errors=True)
            else:
                await self.servers.release(name)
            await asyncio.to_thread(_delete, target)
            if name != PROGRAM:
                self.shelf.record_file(name).unlink(missing_ok=True)
        finally:
            lock.release()
        if self.installation.settings.read().model == f"{MANAGED}/{name}":
            self.installation.settings.change(lambda document: document.pop("model"))


def _delete(target: Path) -> None:
    for path in (target, *unfinished(target)):
        path.unlink(missing_ok=True)


def _identity(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None
