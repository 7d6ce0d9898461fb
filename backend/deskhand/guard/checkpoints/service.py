"""The checkpoints of one user."""

import asyncio
import contextlib
import logging
import math
import os
import sqlite3
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, TypeVar

from deskhand.base.account import Account
from deskhand.base.problems import Conflict, Problem
from deskhand.guard.checkpoints import cleanup
from deskhand.guard.checkpoints.contents import Intake, open_content
from deskhand.guard.checkpoints.history import find_run
from deskhand.guard.checkpoints.landmarks import Landmarks
from deskhand.guard.checkpoints.loans import Loans
from deskhand.guard.checkpoints.names import real
from deskhand.guard.checkpoints.reading import Reader
from deskhand.guard.checkpoints.reasons import uncovered
from deskhand.guard.checkpoints.repositories import has_moved
from deskhand.guard.checkpoints.steps import StepId, Steps
from deskhand.guard.checkpoints.store import Store
from deskhand.guard.checkpoints.versions import FILE, LINK, content_of, kind_of
from deskhand.guard.checkpoints.writers import Writers
from deskhand.protocol.changes import Direction, FileChange, FilesChanged, RestoreResult, State, Uncovered

__all__ = ["Checkpoints", "Standing", "StepId", "Survey"]

T = TypeVar("T")
STORE_FAULTS = (sqlite3.Error, OSError, Problem)
logger = logging.getLogger(__name__)


@dataclass
class Survey:
    """What a look through the folders found, at any depth. `names.real` gives an unprotected path's name."""

    repositories: list[Path] = field(default_factory=list)
    credentials: list[Path] = field(default_factory=list)
    unprotected: list[Uncovered] = field(default_factory=list)


@dataclass
class Standing:
    """Where a run's changes stand now, by path."""

    states: dict[str, State]
    expired: bool
    head_moved: bool = False
    unfinished: Direction | None = None


class _Cancelled(BaseException):
    pass


def _survey(landmarks: Landmarks, unprotected: dict[str, str]) -> Survey:
    repositories, credentials = map(Path, landmarks.repositories), map(Path, landmarks.credentials)
    return Survey(sorted(repositories), sorted(credentials), uncovered(unprotected))


def _lost(paths: Sequence[Path], error: Exception) -> list[Uncovered]:
    full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return uncovered(dict.fromkeys(map(str, paths), "disk" if full else "store"))


class Checkpoints:
    def __init__(self, account: Account) -> None:
        self._installation = account.installation
        self._presence = account.installation.presence
        self._store = Store(account.folder / "checkpoints")
        self._cleaning: asyncio.Task[None] | None = None
        self._refused = self._made_room_for = 0
        self._begun: dict[StepId, Sequence[Path]] = {}

    async def _work(self, job: Callable[[Intake], T], *, limited: bool = False) -> T:
        """On a thread, which a cancellation stops at the next file and waits for."""
        cancelled = threading.Event()

        def check() -> None:
            if cancelled.is_set():
                raise _Cancelled

        def work() -> T:
            quota = cleanup.quota_of(self._installation.settings.read().undo) if limited else math.inf
            with self._store.session() as session:
                result = job(intake := Intake(session, quota, check))
            self._refused = max(self._refused, intake.refused)
            return result

        future = asyncio.get_running_loop().run_in_executor(None, work)
        try:
            return await asyncio.shield(future)
        except asyncio.CancelledError:
            cancelled.set()
            await asyncio.wait([future])
            future.exception()
            raise

    async def survey(self, folders: Sequence[Path]) -> Survey:
        """Stores nothing, and leaves `unprotected` empty: for commands that cannot write."""
        landmarks = Landmarks(self._installation.home.path)
        for folder in folders:
            await asyncio.to_thread(landmarks.survey, folder)
        return _survey(landmarks, {})

    async def begin(self, step: StepId, workspace: Path, paths: Sequence[Path]) -> Survey:
        """Durably capture these files and folders, which need not exist, before the step may change them."""

        def begin(intake: Intake) -> Survey:
            steps = Steps(self._installation, intake)
            unprotected = steps.begin(step, workspace, paths).unprotected
            self._begun[step] = paths
            return _survey(steps.landmarks, unprotected)

        try:
            return await self._work(begin, limited=True)
        except asyncio.CancelledError:
            await self.forget(step)  # left open, it would seem to overlap every later step
            raise
        except STORE_FAULTS as error:
            logger.warning("No checkpoint could be taken", exc_info=error)
            survey = await self.survey(paths)
            survey.unprotected = _lost(paths, error)
            return survey

    async def finish(self, step: StepId) -> FilesChanged | None:
        """What changed since `begin`. If another process began the step and died, all of it is uncertain.

        Repeatable until `forget`. None if nothing changed, covered or not, or the step is not known.
        """
        try:
            return await self._work(
                lambda intake: Steps(self._installation, intake).finish(step), limited=True
            )
        except STORE_FAULTS as error:
            logger.warning("A step's changes could not be recorded", exc_info=error)
            lost = _lost(self._begun.get(step, ()), error)
            return FilesChanged(run=step.run, call=step.call, changes=[], skipped=lost) if lost else None

    async def forget(self, step: StepId) -> None:
        """The step's changes are in the log, or it did not run."""

        def forget(intake: Intake) -> bool:
            Steps(self._installation, intake).forget(step)
            return cleanup.is_due(intake.session, self._installation.settings.read().undo)

        self._begun.pop(step, None)
        with contextlib.suppress(*STORE_FAULTS):
            # A folder that can never fit is refused at every step, and is worth one attempt.
            due = await self._work(forget) or self._refused not in (0, self._made_room_for)
            needed, self._refused = self._refused, 0
            self._made_room_for = needed
            if due and (self._cleaning is None or self._cleaning.done()):
                self._cleaning = asyncio.create_task(self.clean_up(needed))

    async def clean_up(self, needed: int = 0) -> None:
        def clean_up(intake: Intake) -> None:
            cleanup.clean_up(intake.session, self._presence, self._installation.settings.read().undo, needed)

        try:
            await self._work(clean_up)
        except STORE_FAULTS as error:
            logger.warning("Old checkpoints could not be cleaned up", exc_info=error)

    def _tell_writers(self, news: Callable[[Writers], object]) -> None:
        with contextlib.suppress(*STORE_FAULTS), self._store.session() as session, session.writing():
            news(Writers(session, self._presence))

    def writer_started(self, name: str, folders: Sequence[Path]) -> None:
        """A background job may write to these folders until `writer_ended`."""
        paths = list(map(str, folders))
        self._tell_writers(lambda writers: writers.start(self._writer(name), paths, storing=False))

    def writer_ended(self, name: str) -> None:
        self._tell_writers(lambda writers: writers.end(self._writer(name)))

    def _writer(self, name: str) -> str:
        return f"{self._presence.id} {name}"

    async def standing(self, run: str, changes: Mapping[str, FileChange]) -> Standing:
        from deskhand.guard.checkpoints.standing import Inspection

        def inspect(intake: Intake) -> Standing:
            if (kept := find_run(intake.session, run)) is None:
                return Standing({}, expired=True)
            with Loans() as loans:
                items = Inspection(kept, Reader(intake, "no", insist=True), loans).items(changes, "undo")
            states = {item.change.path: item.state for item in items.values()}
            return Standing(
                states, False, has_moved(kept.heads), kept.journal.direction if kept.journal else None
            )

        return await self._work(inspect)

    async def restore(
        self,
        run: str,
        changes: Mapping[str, FileChange],
        direction: Direction,
        chosen: Collection[str],
        *,
        confirmed: bool,
    ) -> RestoreResult:
        """`changes` are all of the run's, one a path. Uncertain ones are left alone unless `confirmed`."""
        from deskhand.guard.checkpoints.restoring import Restoration

        def restore(intake: Intake) -> RestoreResult:
            session, name = intake.session, self._writer(os.urandom(6).hex())
            writers = Writers(session, self._presence)
            with session.writing():
                writers.start(name, list(map(real, chosen)), storing=True)
            try:
                if (kept := find_run(session, run)) is None:
                    raise Conflict(
                        "This run's checkpoints have been cleaned up, so it can no longer be undone or "
                        "redone; raise `keep_days` or `quota_mb` under [undo] to keep more.",
                        "此次运行的检查点已被清理，无法再撤销或重做；"
                        "可调高设置中 [undo] 的 `keep_days` 或 `quota_mb` 以保留更多。",
                    )
                return Restoration(intake, kept, direction).carry_out(changes, chosen, confirmed)
            finally:
                with session.writing():
                    writers.end(name)

        return await self._work(restore)

    async def open(self, version: str) -> BinaryIO | None:
        """The content of a file, or where a link points. None for other things, and if no copy is kept."""
        if kind_of(version) not in (FILE, LINK):
            return None
        return await self._work(lambda intake: open_content(intake.session, content_of(version)))

    async def close(self) -> None:
        if self._cleaning:
            await self._cleaning
        await asyncio.to_thread(self._store.close)
