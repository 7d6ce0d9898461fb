"""A kill between writing a file's new content and putting it in place."""

import subprocess
import sys

from support.mock_model import step
from support.programs import lines, posix_only

DYING = """
import os, runpy
replace = os.replace
os.replace = lambda old, new, **how: os.kill(os.getpid(), 9) if new == "notes" else replace(old, new, **how)
runpy.run_module("deskhand", run_name="__main__")
"""


@posix_only
def test_it_leaves_the_old_content_and_no_scratch_file(cli, model, work):
    (work / "notes").write_text("old\n")
    model.script += [step("append_file", path="notes", content="new\n")]
    killed = subprocess.run(
        [sys.executable, "-c", DYING, "run", "Go", "--json"], cwd=work, capture_output=True
    )
    assert len(list(work.iterdir())) == 2
    assert cli.json("resume", lines(killed.stdout.decode()).conversation).outcomes == ["unknown"]
    assert {path.name: path.read_text() for path in work.iterdir()} == {"notes": "old\n"}
