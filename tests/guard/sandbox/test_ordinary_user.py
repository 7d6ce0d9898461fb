import os
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from support.programs import ROOT, need

NOBODY = 65534


def test_each_confinement_holds_for_an_ordinary_user(bubblewrap):
    if os.geteuid() != 0:
        pytest.skip("test_confinement.py has run as an ordinary user already")
    need(shutil.which("setpriv"), "setpriv, from util-linux")
    # Python or the project may be under root's home, so a mount namespace opens the way to those alone.
    needed = sorted({ROOT.resolve(), Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve()})
    closed = {
        folder for path in needed for folder in path.parents if not folder.stat().st_mode & stat.S_IXOTH
    }
    argv = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--cap-add", "ALL"]
    for folder in sorted(closed):
        argv += ["--tmpfs", folder]
    for path in needed:
        argv += ["--dir", path.parent, "--ro-bind", path, path]
    argv += ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "--inh-caps=-all"]
    argv += [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, NOBODY, NOBODY)
        environment = {"PATH": "/usr/bin:/bin", "HOME": folder, "LANG": "C.UTF-8"}
        done = subprocess.run(
            [*argv, f"--basetemp={folder}/t", Path(__file__).with_name("test_confinement.py")],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stdout + done.stderr
    assert " passed" in done.stdout
