"""Starting the app, without a window, when the user logs in."""

import contextlib
import html
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from deskhand.features.desktop.installed import App
from deskhand.features.desktop.own_file import MARK, OwnFile

AGENT = "app.deskhand.login"
HOME = "--home="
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

    def _registered() -> str:
        with contextlib.suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, RUN) as key:
            return str(winreg.QueryValueEx(key, "Deskhand")[0])
        return ""

    def _spelled(argument: str) -> str:
        return f" {subprocess.list2cmdline([argument])} "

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

    def _registered() -> str:
        content = _file().read() or b""
        return "" if SWITCHED_OFF.search(content) else os.fsdecode(content)

    def _spelled(argument: str) -> str:
        return f">{html.escape(argument, quote=False)}<" if sys.platform == "darwin" else _quoted(argument)

    def _register(launch: Sequence[str]) -> None:
        _file().write(launch_agent(launch) if sys.platform == "darwin" else desktop_entry(launch), 0o644)

    def turn_off() -> None:
        _file().remove()


def is_on() -> bool:
    return bool(_registered())


def opens_home_of(app: App) -> bool:
    """There is one login item, and there may be an app for each home folder."""
    item = _registered()
    if home := next((argument for argument in app.launch if argument.startswith(HOME)), None):
        return _spelled(home) in item
    return bool(item) and HOME not in item


def turn_on(app: App) -> None:
    app.need_lasting_place()
    _register([*app.launch, "--hidden"])
