"""The checkpoints before and after a step, and the changes between them."""

import os
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from deskhand.base.account import Installation
from deskhand.guard.checkpoints.contents import Intake
from deskhand.guard.checkpoints.history import Difference, Run, add_differences, find_run, save_run
from deskhand.guard.checkpoints.landmarks import Landmarks
from deskhand.guard.checkpoints.leftovers import remove_leftovers
from deskhand.guard.checkpoints.listings import drop_retired
from deskhand.guard.checkpoints.names import ancestors, repository_of, spelled, under_any
from deskhand.guard.checkpoints.reading import Reader
from deskhand.guard.checkpoints.reasons import uncovered
from deskhand.guard.checkpoints.regenerable import marked_by
from deskhand.guard.checkpoints.repositories import enclosing, heads_of
from deskhand.guard.checkpoints.scan import Scan, Scope, Snapshot, differences
from deskhand.guard.checkpoints.store import pack, unpack
from deskhand.guard.checkpoints.versions import REGENERABLE, is_folder, kind_of
from deskhand.guard.checkpoints.writers import Writer, Writers
from deskhand.guard.sensitive import REPOSITORY
from deskhand.protocol.changes import FileChange, FilesChanged


@dataclass(frozen=True)
class StepId:
    conversation: str
    run: str
    call: str

    @property
    def name(self) -> str:
        return f"step {self.conversation} {self.run} {self.call!a}"


def _scope(workspace: Path, paths: Sequence[Path], run: Run) -> Scope:
    roots = list(dict.fromkeys(map(str, paths)))
    parents = {p for root in roots for p in takewhile(lambda p: not os.path.lexists(p), ancestors(root))}
    # A folder that a file tool moves or deletes takes its repository along, so that one is captured.
    tops = roots if workspace in paths else [str(workspace)]
    repositories = {os.path.join(top, REPOSITORY) for top in tops} - run.repositories.keys()
    return Scope(roots, sorted(parents), list(filter(os.path.lexists, repositories)), time.time())


def _without_refs(found: list[Difference], run: Run) -> list[Difference]:
    """Leaves out ordinary work in a repository. One that the run makes or destroys is followed whole."""
    members = defaultdict(list)
    for difference in found:
        if repository := repository_of(difference[0]):
            members[repository].append(difference)
    for repository, inside in members.items():
        vital = os.path.join(repository, "objects", ""), os.path.join(repository, "HEAD")
        if any(path == repository or (now is None and path.startswith(vital)) for path, _, now in inside):
            run.repositories.setdefault(repository, run.ended)
    ordinary = members.keys() - run.repositories.keys()
    return [d for d in found if repository_of(d[0]) not in ordinary] if ordinary else found


def _regenerable(snapshot: Snapshot) -> dict[str, str]:
    return {path: entry[0] for path, entry in snapshot.entries.items() if kind_of(entry[0]) == REGENERABLE}


def _skipped(before: Snapshot, after: Snapshot) -> dict[str, str]:
    was, now = _regenerable(before), _regenerable(after)
    lost = [path for path, version in was.items() if path not in now and version not in now.values()]
    return dict.fromkeys(now, "regenerable") | dict.fromkeys(lost, "regenerate") | after.unprotected


class Steps:
    def __init__(self, installation: Installation, intake: Intake) -> None:
        self.landmarks = Landmarks(installation.home.path)
        self._process = installation.presence.id
        self._intake = intake
        self._session = intake.session
        self._writers = Writers(intake.session, installation.presence)

    def _run(self, step: StepId, began: float) -> Run:
        return find_run(self._session, step.run) or Run(step.run, step.conversation, began, {}, {})

    def begin(self, step: StepId, workspace: Path, paths: Sequence[Path]) -> Snapshot:
        session = self._session
        with session.writing():
            writer = self._writers.start(step.name, list(map(str, paths)), run=step.run, storing=True)
        try:
            scope = _scope(workspace, paths, self._run(step, writer.began))
            scan = Scan(Reader(self._intake, "must", insist=False), self.landmarks, scope, None)
            snapshot = scan.run()
            heads = heads_of(filter(None, {*self.landmarks.repositories, enclosing(str(workspace))}))
            with session.writing(durable=True):
                scan.write()
                start = pack((vars(scope), vars(snapshot)))
                session.sql("INSERT INTO steps VALUES (?, NULL, ?)", (writer.id, start))
                used = [
                    (os.fsencode(root), writer.began) for root in scope.roots if root in snapshot.listings
                ]
                session.many("INSERT OR REPLACE INTO roots VALUES (?, ?)", used)
                run = self._run(step, writer.began)
                run.heads = heads | run.heads
                save_run(session, run)
                self._writers.set_storing(writer, False)
        except BaseException:
            self.forget(step)
            raise
        return snapshot

    def finish(self, step: StepId) -> FilesChanged | None:
        session = self._session
        with session.writing():
            writer = self._writers.find(step.name)
            query = "SELECT result, start FROM steps WHERE writer = ?"
            if not writer or not (row := session.sql(query, (writer.id,)).fetchone()):
                return None
            if row[0] is not None:
                return FilesChanged.model_validate_json(row[0]) if row[0] else None
            self._writers.set_storing(writer, True)
        try:
            scope, before = unpack(row[1])
            return self._finish(step, writer, Scope(**scope), Snapshot(**before))
        except BaseException:
            with session.writing():
                self._writers.set_storing(writer, False)
            raise

    def _finish(self, step: StepId, writer: Writer, scope: Scope, before: Snapshot) -> FilesChanged | None:
        session = self._session
        if writer.process != self._process:
            remove_leftovers(scope.roots, writer.began, self._writers.overlapping(writer))
        scan = Scan(Reader(self._intake, "try", insist=True), self.landmarks, scope, before)
        after = scan.run()
        found = list(differences(before, after, scan.listings))
        with session.writing(durable=bool(found)):
            scan.write()
            run = self._run(step, writer.began)
            run.ended = time.time()
            event = None
            found = _without_refs(found, run)
            if found or after.unprotected or _regenerable(before) != _regenerable(after):
                changes = self._changes(found, writer)
                event = FilesChanged(
                    run=step.run, call=step.call, changes=changes, skipped=uncovered(_skipped(before, after))
                )
                add_differences(session, step.run, found)
                self._note_planted(found)
            save_run(session, run)
            result = event.model_dump_json() if event else ""
            session.sql("UPDATE steps SET result = ? WHERE writer = ?", (result, writer.id))
            self._writers.set_storing(writer, False)
        return event

    def _changes(self, found: list[Difference], writer: Writer) -> list[FileChange]:
        shared, orphaned = self._writers.overlapping(writer), writer.process != self._process
        changes = []
        for path, old, new in found:
            was, now = old.version if old else None, new.version if new else None
            uncertain = orphaned or under_any(path, shared)
            folder = is_folder(now or was)
            changes.append(
                FileChange(path=spelled(path), before=was, after=now, folder=folder, uncertain=uncertain)
            )
        return changes

    def _note_planted(self, found: list[Difference]) -> None:
        """A folder to which a step adds a marker is still a folder of real files."""
        made = {path for path, was, _ in found if was is None}
        for path, was, now in found:
            folder = marked_by(path) if now and not was else None
            if folder and folder not in made and os.path.isdir(folder):
                self._session.sql("INSERT OR IGNORE INTO planted VALUES (?)", (os.fsencode(folder),))

    def forget(self, step: StepId) -> None:
        with self._session.writing():
            self._writers.end(step.name)
            drop_retired(self._session)
