"""web."""

from collections.abc import Iterator

from benchmarks.rig import Rig, Row


def measure(rig: Rig) -> Iterator[Row]:
    yield from ()
