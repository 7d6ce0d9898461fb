"""The user's login shell, and what it finds in its environment."""

import os
import shutil
import sys
from pathlib import Path

from deskhand.models.providers import VARIABLES

OURS = ("DESKHAND_", "ELECTRON_", "_PYI_")
# These describe the terminal that Deskhand itself was started from.
OUTER = ("TMUX", "TMUX_PANE", "STY", "COLUMNS", "LINES", "SHLVL", "TERM_PROGRAM_VERSION", "TERM_SESSION_ID")
TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "TERM_PROGRAM": "Deskhand"}


def login_shell() -> list[str]:
    if sys.platform == "win32":
        found = shutil.which("pwsh") or shutil.which("powershell")
        return [found, "-NoLogo"] if found else [os.environ.get("COMSPEC", "cmd.exe")]
    import pwd

    try:
        registered = pwd.getpwuid(os.getuid()).pw_shell
    except KeyError:  # a container may run as a user without a name
        registered = ""
    named = (name for name in (os.environ.get("SHELL"), registered) if name and shutil.which(name))
    return [next(named, "/bin/sh"), "-l"]


def environment(folder: Path) -> dict[str, str]:
    withheld = {*OUTER, *(name for names in VARIABLES.values() for name in names)}
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in withheld and not name.startswith(OURS)
    }
    if not (kept.get("LANG") or kept.get("LC_ALL")):  # as in an app started from the Dock, or a service
        kept["LANG"] = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    return kept | TERMINAL | {"PWD": str(folder)}
