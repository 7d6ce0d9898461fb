"""Undo and redo for one conversation. The log says what a run changed, and the store has the contents."""

import asyncio
import contextlib
from pathlib import Path
from typing import Any, BinaryIO

from pydantic_core import from_json

from deskhand.agent.conversations import Conversations
from deskhand.agent.log import Log
from deskhand.agent.net_changes import listing, net
from deskhand.base.account import Account
from deskhand.base.diffs import diff
from deskhand.base.problems import Conflict, NotFound
from deskhand.base.text import Text
from deskhand.features.undo.changed_run import ChangedRun
from deskhand.features.undo.restoring import named, restore
from deskhand.features.undo.retracing import Retracing, stretches
from deskhand.guard.workspace import Workspace
from deskhand.protocol.changes import Direction, FilesChanged, RestoreRequest, RestoreResult, RunChanges
from deskhand.protocol.effects import Diff
from deskhand.protocol.history import LaterChanges, UndoneChanges
from deskhand.runtime.runs import Runs

__all__ = ["Undo", "named"]

DIFF_BYTES = 5_000_000


class Undo:
    def __init__(self, runs: Runs, account: Account, conversation: str) -> None:
        self._runs = runs
        self._account = account
        self._conversation = conversation
        self._conversations = Conversations(account)
        self._guard = runs.guard(account)

    async def _workspace(self) -> Workspace:
        folder = Path((await self._conversations.get(self._conversation)).workspace)
        return self._conversations.workspace(self._conversation, folder)

    async def _steps(self) -> list[FilesChanged]:
        payloads = await self._conversations.events_of(self._conversation, "files_changed")
        steps = await asyncio.to_thread(lambda: list(map(FilesChanged.model_validate_json, payloads)))
        return [step for step in steps if step.changes]

    async def _fields(self, type: str, name: str) -> list[Any]:
        return [from_json(e)[name] for e in await self._conversations.events_of(self._conversation, type)]

    async def _run(self, id: str | None) -> ChangedRun:
        steps = await self._steps()
        if id is not None and id not in await self._fields("run_started", "run"):
            raise NotFound(
                f"This conversation has no run {id}; `deskhand show ID` names each in its receipt.",
                f"此对话没有运行 {id}，可用 `deskhand show ID` 在各回执中查看。",
            )
        if not steps and id is None:
            raise NotFound(
                "No run of this conversation has changed a file, so there is nothing to undo or redo.",
                "此对话的运行没有更改过文件，没有可撤销或重做的内容。",
            )
        run = steps[-1].run if id is None else id
        steps = [step for step in steps if step.run == run]
        changes = await asyncio.to_thread(net, [change for step in steps for change in step.changes])
        # A rewind to a message typed during the run may have undone only its later steps.
        for to in await self._fields("rewound", "to"):
            if steps and steps[0].number < to <= steps[-1].number:
                earlier = net([change for step in steps if step.number < to for change in step.changes])
                states = (await self._guard.checkpoints.standing(run, earlier)).states
                changes |= {path: earlier[path] for path in states if states[path] == "applied"}
        return ChangedRun(run, await self._workspace(), changes)

    async def preview(self, id: str | None) -> RunChanges:
        if id is None:
            # The last run may have changes that are not on record yet: a dead process's, or a job's.
            with contextlib.suppress(Conflict):
                async with self._runs.holding(self._account, self._conversation):
                    pass
        run = await self._run(id)
        standing = await self._guard.checkpoints.standing(run.id, run.changes)
        files = listing(run.changes, run.workspace, standing.states)
        return RunChanges(
            run=run.id,
            files=files,
            expired=standing.expired and bool(files),
            head_moved=standing.head_moved,
            unfinished=standing.unfinished,
        )

    async def diff(self, id: str | None, path: str) -> Diff | None:
        run = await self._run(id)
        change = run.change(path)
        if change.folder:
            return None
        before, after = await self._text(change.before), await self._text(change.after)
        if before is None or after is None:
            return None
        return await asyncio.to_thread(diff, run.workspace.show(change.path), before, after)

    async def _text(self, version: str | None) -> str | None:
        if version is None:
            return ""
        if (file := await self._guard.checkpoints.open(version)) is None:
            return None

        def decode() -> str | None:
            with file:
                data = file.read(DIFF_BYTES + 1)
            text = Text.decode(data) if len(data) <= DIFF_BYTES else None
            return text.content if text else None

        return await asyncio.to_thread(decode)

    async def open(self, id: str | None, path: str) -> BinaryIO:
        version = (await self._run(id)).change(path).after
        if version and (file := await self._guard.checkpoints.open(version)):
            return file
        raise NotFound(
            f"There is no copy of {path} as the run left it; look for the file in its folder.",
            f"没有 {path} 在运行结束时的副本，请到它所在的文件夹中查看。",
        )

    async def restore(self, direction: Direction, request: RestoreRequest) -> RestoreResult:
        async with self._runs.holding(self._account, self._conversation) as log:
            run = await self._run(request.run)
            if not run.changes:
                return RestoreResult(run=run.id, restored=[], conflicts=[], unconfirmed=[], head_moved=False)
            chosen = run.choose(request.paths)
            return await restore(log, self._guard, run, direction, chosen, request.uncertain)

    async def _retracing(self, since: int) -> tuple[Retracing, LaterChanges]:
        steps = [step for step in await self._steps() if step.number >= since]
        kept, later = [], LaterChanges()
        for stretch in await asyncio.to_thread(stretches, steps, await self._fields("rewound", "to")):
            standing = await self._guard.checkpoints.standing(stretch.run, stretch.changes)
            later.expired |= standing.expired
            later.head_moved |= standing.head_moved
            if not standing.expired:
                stretch.states = standing.states
                kept.append(stretch)
        retracing = await asyncio.to_thread(Retracing, kept)
        later.files = await asyncio.to_thread(retracing.files, await self._workspace())
        return retracing, later

    async def changes_since(self, number: int) -> LaterChanges:
        return (await self._retracing(number))[1]

    async def undo_since(self, log: Log, number: int, confirmed: bool) -> UndoneChanges:
        """Undoes the changes logged from that event on, whichever runs made them, newest first."""
        retracing, later = await self._retracing(number)
        results = []
        for stretch, paths in retracing.moves(confirmed):
            run = ChangedRun(stretch.run, log.workspace, stretch.changes)
            results.append(await restore(log, self._guard, run, "undo", paths, confirmed))
        conflicts = {conflict.path: conflict for result in results for conflict in result.conflicts}
        return UndoneChanges(
            restored=sorted({path for result in results for path in result.restored} - conflicts.keys()),
            conflicts=list(conflicts.values()),
            unconfirmed=[file.path for file in later.files if file.uncertain and not confirmed],
            failed=[failure for result in results for failure in result.failed],
            expired=later.expired,
        )
