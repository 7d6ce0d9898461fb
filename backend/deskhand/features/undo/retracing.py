"""Which changes of several runs to undo, so that each file goes back by the way that it came."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from deskhand.agent.net_changes import listing, net
from deskhand.guard.checkpoints.names import ancestors
from deskhand.guard.checkpoints.versions import same
from deskhand.guard.workspace import Workspace
from deskhand.protocol.changes import ChangedFile, FileChange, FilesChanged, State


@dataclass(eq=False)
class Stretch:
    """Steps of one run that no rewind has come between. `states` say where each change stands now."""

    run: str
    changes: dict[str, FileChange]
    states: dict[str, State] = field(default_factory=dict)


def stretches(steps: Iterable[FilesChanged], rewinds: Collection[int]) -> list[Stretch]:
    def place(step: FilesChanged) -> tuple[str, int]:
        return step.run, sum(to <= step.number for to in rewinds)

    found = (
        Stretch(run, net([change for step in group for change in step.changes]))
        for (run, _), group in itertools.groupby(steps, place)
    )
    return [stretch for stretch in found if stretch.changes]


def _way_back(path: str, touched: Sequence[Stretch]) -> list[Stretch]:
    """Newest first. A stretch that is passed over has been undone already."""
    oldest = touched[0]
    if oldest.states[path] == "undone":
        return []
    way: list[Stretch] = []
    for stretch in reversed(touched[1:]):
        leads_on = way and same(stretch.changes[path].after, way[-1].changes[path].before)
        if leads_on or (not way and stretch.states[path] == "applied"):
            way.append(stretch)
    if way and same(way[-1].changes[path].before, oldest.changes[path].before):
        return way
    return [*way, oldest]


class Retracing:
    """`stretches` come oldest first."""

    def __init__(self, stretches: Sequence[Stretch]) -> None:
        touched = defaultdict(list)
        for stretch in stretches:
            for path in stretch.changes:
                touched[path].append(stretch)
        self._stretches = stretches
        self._ways = {path: way for path in touched if (way := _way_back(path, touched[path]))}

    def _is_uncertain(self, path: str) -> bool:
        return any(stretch.changes[path].uncertain for stretch in self._ways[path])

    def _state(self, path: str) -> State:
        way = self._ways[path]
        unbroken = all(
            same(newer.changes[path].before, older.changes[path].after)
            for newer, older in itertools.pairwise(way)
        )
        return way[0].states[path] if unbroken else "conflict"

    def files(self, workspace: Workspace) -> list[ChangedFile]:
        parents = {parent for path in self._ways for parent in ancestors(path)}
        changes, states = {}, {}
        for path, way in self._ways.items():
            update = {"before": way[-1].changes[path].before, "uncertain": self._is_uncertain(path)}
            changes[path], states[path] = way[0].changes[path].model_copy(update=update), self._state(path)
            # To its own run, a folder seems changed as soon as a later run puts a file in it.
            if states[path] == "conflict" and changes[path].folder and path in parents:
                del changes[path]
        return listing(changes, workspace, states)

    def moves(self, confirmed: bool) -> list[tuple[Stretch, set[str]]]:
        """The paths to undo in each stretch, newest first."""
        chosen = defaultdict(set)
        for path, way in self._ways.items():
            if confirmed or not self._is_uncertain(path):
                for stretch in way:
                    chosen[stretch].add(path)
        return [(stretch, chosen[stretch]) for stretch in reversed(self._stretches) if stretch in chosen]
