"""The frozen program as a user has it: installed under an awkward name, with no Python on the PATH."""

import os
import shutil
import sys
from pathlib import Path

from support.programs import need

SUFFIX = ".exe" if sys.platform == "win32" else ""


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def install(folder):
    """Gives the program in a copy of the folder that `npm run freeze` made."""
    built = os.environ.get("DESKHAND_TEST_FROZEN")
    need(built, "DESKHAND_TEST_FROZEN, the dist/backend/deskhand that `npm run freeze` makes")
    target = folder.resolve() / "应用 程序" / "backend"
    shutil.copytree(Path(built).resolve().parent, target, symlinks=True, copy_function=_link_or_copy)
    return target / f"deskhand{SUFFIX}"


def path_without_python(folder):
    if sys.platform == "win32":
        return os.pathsep.join(p for p in os.get_exec_path() if not shutil.which("python", path=p))
    programs = {p.name: p for place in ("/bin", "/usr/bin") for p in Path(place).iterdir()}
    for name, program in programs.items():
        if not name.startswith(("python", "pip", "pydoc")):
            (folder / name).symlink_to(program)
    return str(folder)
