"""Undo and redo for one conversation. The log says what a run changed, and the store has the contents."""

import asyncio
import contextlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from pydantic_core import from_json

from deskhand.agent.conversations import Conversations
from deskhand.agent.net_changes import listing, net
from deskhand.base.account import Account
from deskhand.base.diffs import diff
from deskhand.base.problems import Conflict, NotFound
from deskhand.base.text import Text
from deskhand.guard.checkpoints.names import ancestors
from deskhand.guard.workspace import Workspace
from deskhand.protocol.changes import (
    Direction,
    FileChange,
    FilesChanged,
    FilesRestored,
    RestoreRequest,
    RestoreResult,
    RunChanges,
)
from deskhand.protocol.effects import Diff
from deskhand.protocol.events import Note
from deskhand.runtime.runs import Runs

DIFF_BYTES = 5_000_000
NAMED_IN_NOTE = 30


@dataclass(frozen=True)
class _Run:
    id: str
    workspace: Workspace
    changes: dict[str, FileChange]

    def locate(self, given: str) -> str:
        return os.path.normpath(os.path.join(self.workspace.path, given))

    def change(self, given: str) -> FileChange:
        if change := self.changes.get(self.locate(given)):
            return change
        raise _unchanged(given)

    def choose(self, given: list[str] | None) -> set[str]:
        """A folder stands for all that is in it."""
        if given is None:
            return set(self.changes)
        wanted = {self.locate(name): name for name in given}
        chosen, matched = set(), set()
        for path in self.changes:
            if found := wanted.keys() & {path, *ancestors(path)}:
                chosen.add(path)
                matched |= found
        if unmatched := wanted.keys() - matched:
            raise _unchanged(wanted[min(unmatched)])
        return chosen


def _unchanged(path: str) -> NotFound:
    return NotFound(
        f"The run did not change {path}; `deskhand undo ID --preview` shows what it changed.",
        f"此次运行没有更改 {path}，可用 `deskhand undo ID --preview` 查看它的更改。",
    )


def _note(direction: Direction, result: RestoreResult, workspace: Workspace) -> Note:
    def named(paths: list[str]) -> str:
        more = f" and {len(paths) - NAMED_IN_NOTE} more" if len(paths) > NAMED_IN_NOTE else ""
        return ", ".join(map(workspace.show, paths[:NAMED_IN_NOTE])) + more

    verb = "undid" if direction == "undo" else "redid"
    lines = [f"The user {verb} file changes of an earlier run. Read files again before relying on them."]
    if result.restored:
        lines.append(f"Restored: {named(result.restored)}")
    if result.conflicts:
        lines.append(f"Left alone, having changed since: {named([c.path for c in result.conflicts])}")
    return Note(topic="undo", text="\n".join(lines))


class Undo:
    def __init__(self, runs: Runs, account: Account, conversation: str) -> None:
        self._runs = runs
        self._account = account
        self._conversation = conversation
        self._guard = runs.guard(account)

    async def _run(self, id: str | None) -> _Run:
        conversations = Conversations(self._account)
        folder = Path((await conversations.get(self._conversation)).workspace)
        payloads = await conversations.events_of(self._conversation, "files_changed")

        if id is not None and not any(
            id == from_json(run)["run"]
            for run in await conversations.events_of(self._conversation, "run_started")
        ):
            raise NotFound(
                f"This conversation has no run {id}; `deskhand show ID` names each in its receipt.",
                f"此对话没有运行 {id}，可用 `deskhand show ID` 在各回执中查看。",
            )

        def fold() -> _Run:
            steps = [step for step in map(FilesChanged.model_validate_json, payloads) if step.changes]
            if not steps and id is None:
                raise NotFound(
                    "No run of this conversation has changed a file, so there is nothing to undo or redo.",
                    "此对话的运行没有更改过文件，没有可撤销或重做的内容。",
                )
            run = steps[-1].run if id is None else id
            changes = net([change for step in steps if step.run == run for change in step.changes])
            return _Run(run, conversations.workspace(self._conversation, folder), changes)

        return await asyncio.to_thread(fold)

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
            result = await self._guard.checkpoints.restore(
                run.id, run.changes, direction, chosen, confirmed=request.uncertain
            )
            if result.restored or result.conflicts:
                await log.append(
                    FilesRestored(
                        run=run.id, direction=direction, restored=result.restored, conflicts=result.conflicts
                    ),
                    _note(direction, result, run.workspace),
                )
                shown = [run.workspace.show(path) for path in result.restored[:NAMED_IN_NOTE]]
                target = ", ".join(shown) + " …" * (len(result.restored) > NAMED_IN_NOTE)
                await self._guard.audit.record(
                    kind=direction,
                    target=f"{target} ({run.id})",
                    decision="changed",
                    conversation=self._conversation,
                )
            return result
