"""Restoring files, and putting that on record for the user, the model and the audit log."""

from collections.abc import Collection, Sequence

from deskhand.agent.log import Log
from deskhand.features.undo.changed_run import ChangedRun
from deskhand.guard.guard import Guard
from deskhand.guard.workspace import Workspace
from deskhand.protocol.changes import Direction, FilesRestored, RestoreResult
from deskhand.protocol.events import Note

NAMED_IN_NOTE = 30


def named(paths: Sequence[str], workspace: Workspace) -> str:
    more = f" and {len(paths) - NAMED_IN_NOTE} more" if len(paths) > NAMED_IN_NOTE else ""
    return ", ".join(map(workspace.show, paths[:NAMED_IN_NOTE])) + more


def _note(direction: Direction, result: RestoreResult, workspace: Workspace) -> Note:
    verb = "undid" if direction == "undo" else "redid"
    lines = [f"The user {verb} file changes of an earlier run. Read files again before relying on them."]
    if result.restored:
        lines.append(f"Restored: {named(result.restored, workspace)}")
    if conflicts := [conflict.path for conflict in result.conflicts]:
        lines.append(f"Left alone, having changed since: {named(conflicts, workspace)}")
    return Note(topic="undo", text="\n".join(lines))


async def restore(
    log: Log, guard: Guard, run: ChangedRun, direction: Direction, chosen: Collection[str], confirmed: bool
) -> RestoreResult:
    result = await guard.checkpoints.restore(run.id, run.changes, direction, chosen, confirmed=confirmed)
    if result.restored or result.conflicts:
        await log.append(
            FilesRestored(
                run=run.id, direction=direction, restored=result.restored, conflicts=result.conflicts
            ),
            _note(direction, result, run.workspace),
        )
        shown = [run.workspace.show(path) for path in result.restored[:NAMED_IN_NOTE]]
        target = ", ".join(shown) + " …" * (len(result.restored) > NAMED_IN_NOTE)
        await guard.audit.record(
            kind=direction, target=f"{target} ({run.id})", decision="changed", conversation=log.conversation
        )
    return result
