"""Starting the app, without a window, when the user logs in."""

import contextlib
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from deskhand.features.desktop.installed import App
from deskhand.features.desktop.own_file import MARK, OwnFile

AGENT = "app.deskhand.login"
# What a desktop's own settings add to an entry to switch it off.
SWITCHED_OFF = re.compile(rb"^(Hidden *= *true|X-GNOME-Autostart-enabled *= *false)", re.MULTILINE)


def _quoted(argument: str) -> str:
    """The Desktop Entry Specification escapes twice: as an argument of Exec, and then as a string."""
    inside = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%")
    return '"' + inside.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r") + '"'


def desktop_entry(launch: Sequence[str]) -> bytes:
    # GLib looks for the program before it turns %% back into %.
    command = " ".join(map(_quoted, ["env", *launch] if "%" in launch[0] else launch))
    return os.fsencode(f"# {MARK}\n[Desktop Entry]\nType=Application\nName=Deskhand\nExec={command}\n")


def launch_agent(launch: Sequence[str]) -> bytes:
    import plistlib

    return plistlib.dumps(
        {
            "Comment": MARK,
            "Label": AGENT,
            "ProgramArguments": list(launch),
            "RunAtLoad": True,
            "ProcessType": "Interactive",
            # An update is installed by a child that outlives the app.
            "AbandonProcessGroup": True,
        }
    )


if sys.platform == "win32":
    import winreg

    RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"

    def is_on() -> bool:
        with contextlib.suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, RUN) as key:
            return bool(winreg.QueryValueEx(key, "Deskhand"))
        return False

    def _register(launch: Sequence[str]) -> None:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN) as key:
            winreg.SetValueEx(key, "Deskhand", 0, winreg.REG_SZ, subprocess.list2cmdline(launch))

    def turn_off() -> None:
        with contextlib.suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN) as key:
            winreg.DeleteValue(key, "Deskhand")

else:

    def _file() -> OwnFile:
        if sys.platform == "darwin":
            return OwnFile(Path.home() / "Library" / "LaunchAgents" / f"{AGENT}.plist")
        settings = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        return OwnFile(settings / "autostart" / "deskhand-login.desktop")

    def is_on() -> bool:
        content = _file().read()
        return content is not None and not SWITCHED_OFF.search(content)

    def _register(launch: Sequence[str]) -> None:
        _file().write(launch_agent(launch) if sys.platform == "darwin" else desktop_entry(launch), 0o644)

    def turn_off() -> None:
        _file().remove()


def turn_on(app: App) -> None:
    app.need_lasting_place()
    _register([*app.launch, "--hidden"])
