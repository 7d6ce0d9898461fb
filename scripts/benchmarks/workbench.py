"""The file tree of a workspace with 100,000 files, in one folder and spread over many."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.rig import Rig, Row, milliseconds

FILES = 100_000
SHAPES = {"in one folder": 1, "in 1,000 folders": 1000}


def _fill(workspace: Path, folders: int) -> None:
    places = [workspace / f"part {number}" for number in range(folders)] if folders > 1 else [workspace]
    for place in places:
        place.mkdir(exist_ok=True)
    for number in range(FILES):
        (places[number % folders] / f"report {number}.txt").write_bytes(b"")


def measure(rig: Rig) -> Iterator[Row]:
    with rig.serving() as backend:
        for shape, folders in SHAPES.items():
            workspace = rig.work / shape
            workspace.mkdir()
            rig.model.play()
            id = backend.post("/runs", prompt="Go", workspace=str(workspace))["conversation"]
            _fill(workspace, folders)
            listing = f"/conversations/{id}/tree"
            yield f"List 100,000 files {shape}", milliseconds(partial(backend.get, listing)), "ms"
            search = partial(backend.get, f"/workspace/find?conversation={id}&query=rep9876")
            yield "Find among them, the first key", milliseconds(search, times=1), "ms"
            yield "Find among them, each later key", milliseconds(search), "ms"
            if painted := rig.in_chromium("tree.mjs", id):
                yield f"Paint the tree of 100,000 files {shape}", painted, "ms"
