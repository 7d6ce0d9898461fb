"""Finding `llama-server`."""

import os
import shutil
import sys
from pathlib import Path

from deskhand.base.account import Installation
from deskhand.base.home import Home
from deskhand.base.problems import Problem

FILE = "llama-server.exe" if sys.platform == "win32" else "llama-server"


def own_folder(home: Home) -> Path:
    return home.path / "llama.cpp"


def program_in(folder: Path) -> Path | None:
    return next((path for path in folder.rglob(FILE) if path.is_file()), None)


def chosen_program(setting: str) -> Path:
    path = os.path.expanduser(setting)
    if not (os.path.isabs(path) and os.path.isfile(path) and os.access(path, os.X_OK)):
        raise Problem(
            f"'{setting}' is not a program; give the full path of {FILE} in the settings, or none.",
            f"“{setting}”不是可运行的程序，请在设置中填写 {FILE} 的完整路径，或留空。",
        )
    return Path(path)


def find_program(installation: Installation) -> Path | None:
    """Deskhand's own copy comes before the PATH, since with one there it exists only on request."""
    if setting := installation.settings.read().downloads.llama_server:
        return chosen_program(setting)
    if own := program_in(own_folder(installation.home)):
        return own
    # The current folder may be a workspace, and so hold any program under that name.
    folders = [folder for folder in os.get_exec_path() if os.path.isabs(folder)]
    found = (shutil.which(os.path.join(folder, FILE)) for folder in folders)
    return next((Path(path) for path in found if path), None)
