"""Each tool, from the model's call to the request that carries its result."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.model import calls
from benchmarks.rig import Rig, Row

TIMES = 5


def make_tree(folder: Path, files: int) -> None:
    for number in range(files):
        path = folder / f"part-{number // 100}" / f"file-{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"entry {number:06} of the tree\n" * 160)


def step_ms(rig: Rig, *script: bytes) -> float:
    events = map(json.loads, rig.run(*script, options=("--mode", "auto", "--json")).rstrip().split("\n"))
    failures = [e["text"] for e in events if e["type"] == "tool_finished" and e["outcome"] != "ok"]
    assert not failures, failures[0]
    return median(rig.model.gaps_ms)


def measure(rig: Rig) -> Iterator[Row]:
    def repeated(name: str, **arguments: object) -> float:
        return step_ms(rig, *[calls(name, 1, **arguments)] * TIMES)

    def edits(path: str) -> float:
        return step_ms(
            rig, *(calls("edit_file", path=path, old=f"第 {n} 行", new="改") for n in range(TIMES))
        )

    yield "`shell`, `exit 0`", repeated("shell", command="exit 0"), "ms"
    yield "`python`, `pass`", repeated("python", code="pass"), "ms"
    yield (
        "`python`, 100 MB of output",
        repeated("python", code="for _ in range(100): print('x' * 10**6)"),
        "ms",
    )
    yield "`write_file`, 2 KB", repeated("write_file", path="new.txt", content="line\n" * 400), "ms"
    for name, size, lines in (("small.txt", "2 KB", 60), ("large.txt", "30 MB", 900_000)):
        (rig.work / name).write_bytes(
            "".join(f"第 {n} 行 of the report, CRLF\r\n" for n in range(lines)).encode()
        )
        yield f"`read_file`, {size}", repeated("read_file", path=name), "ms"
        yield f"`edit_file`, {size}", edits(name), "ms"
    make_tree(rig.work / "tree", 50_000)
    yield "`glob`, 50,000 files", repeated("glob", pattern="tree/**/*7.txt"), "ms"
    yield "`grep`, 50,000 files of 4 KB", repeated("grep", pattern="entry 049999", path="tree"), "ms"
