"""The app that `npm run dist -- --dir` made on Linux: its size, and how soon it paints and takes a task."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.rig import Rig, Row

APP = Path(__file__).parents[2] / "dist" / "installers" / "linux-unpacked"


def _megabytes(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir()) / 2**20


def measure(rig: Rig) -> Iterator[Row]:
    if not APP.exists():
        return
    yield "Installed size", _megabytes(APP), "MB"
    yield "Of that, the backend with the web app", _megabytes(APP / "resources" / "backend"), "MB"

    rig.run()  # whoever has a conversation is past the first-run screens
    display = [] if "DISPLAY" in rig.environment or not shutil.which("xvfb-run") else ["xvfb-run", "-a"]
    script = Path(__file__).with_name("launching.mjs")
    command = [*display, "node", str(script), str(APP / "deskhand-desktop"), str(rig.work)]
    if figures := subprocess.check_output(command, env=rig.environment | {"DESKHAND_DETECT": "none"}):
        empty, painted, accepted = json.loads(figures)
        yield "Launch to first paint, an empty Electron window", empty, "ms"
        yield "Launch to first paint, the packaged app", painted, "ms"
        yield "That, against the empty window", painted / empty * 100, "%"
        yield "Launch to a task accepted", accepted, "ms"
