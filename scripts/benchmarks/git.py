"""Git's tools and the Changes tab, in a repository of 5,000 files."""

import subprocess
from collections.abc import Iterator

from benchmarks.model import calls
from benchmarks.rig import Rig, Row, milliseconds
from benchmarks.tools import TIMES, make_tree, step_ms

EDITED = 100


def measure(rig: Rig) -> Iterator[Row]:
    def git(*arguments: str) -> None:
        subprocess.run(["git", *arguments], cwd=rig.work, check=True, capture_output=True)

    make_tree(rig.work, 5000)
    git("init")
    git("config", "user.name", "Bench")
    git("config", "user.email", "bench@example.com")
    git("add", ".")
    git("commit", "--no-verify", "--no-gpg-sign", "-m", "Start")
    edited = [f"part-0/file-{number}.txt" for number in range(EDITED)]
    for path in edited:
        (rig.work / path).write_text("edited\n")
    yield "`git_status`, 5,000 files", step_ms(rig, *[calls("git_status")] * TIMES), "ms"
    commits = (calls("git_commit", message="Edit", paths=[path]) for path in edited[:TIMES])
    yield "`git_commit` of one file there, with its checkpoint", step_ms(rig, *commits), "ms"
    with rig.serving() as backend:
        route = f"/conversations/{backend.get('/conversations')[0]['id']}/git"
        yield "Refreshing the Changes tab there", milliseconds(lambda: backend.get(route)), "ms"
