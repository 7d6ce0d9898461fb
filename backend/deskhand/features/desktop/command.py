"""The `deskhand` command: a script, in a folder of the user's, that runs the app's backend."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.features.desktop.installed import App
from deskhand.features.desktop.own_file import MARK, OwnFile
from deskhand.guard.sandbox.toolchains import login_path
from deskhand.protocol.desktop import ShellCommand


def _file() -> OwnFile:
    if sys.platform == "win32":  # Windows puts this folder on every user's PATH.
        return OwnFile(Path(os.environ["LOCALAPPDATA"], "Microsoft", "WindowsApps", "deskhand.cmd"))
    return OwnFile(Path.home() / ".local" / "bin" / "deskhand")


def shell_script(app: App) -> bytes:
    backend = shlex.quote(str(app.backend))
    if app.backend.is_absolute():
        body = f'exec {backend} "$@"\n'
    else:
        mounting = Path(__file__).with_name("appimage.sh").read_text(encoding="utf-8")
        body = f"image={shlex.quote(app.launch[0])}\nbackend={backend}\n{mounting}"
    return os.fsencode(f"#!/bin/sh\n# {MARK}\n{body}")


def _batch_file(app: App) -> bytes:
    """cmd.exe reads it in a code page that may lack the letters of the user's name, hence the variable."""
    program, local = str(app.backend).replace("%", "%%"), os.environ["LOCALAPPDATA"]
    if app.backend.is_relative_to(local):
        program = "%LOCALAPPDATA%\\" + str(app.backend.relative_to(local)).replace("%", "%%")
    try:
        return f'@rem {MARK}\r\n@"{program}" %*\r\n'.encode("oem")
    except UnicodeEncodeError:
        raise Problem(
            f"Windows cannot write {app.backend.parent} in a script; add that folder to your PATH instead.",
            f"Windows 无法在脚本中写入路径 {app.backend.parent}，请改为将该文件夹加入 PATH。",
        ) from None


def is_installed() -> bool:
    return _file().read() is not None


def status() -> ShellCommand:
    """May wait for the login shell."""
    file, search = _file(), login_path(os.environ)
    folders = {os.path.normcase(os.path.realpath(folder)) for folder in search.split(os.pathsep) if folder}
    found = shutil.which("deskhand", path=search)
    is_other = found and Path(found).resolve() != file.path.resolve()
    return ShellCommand(
        state="foreign" if file.is_foreign() else "installed" if is_installed() else "absent",
        path=str(file.path),
        folder=str(file.path.parent),
        on_path=os.path.normcase(os.path.realpath(file.path.parent)) in folders,
        found=found if is_other else None,
    )


def install(app: App) -> None:
    app.need_lasting_place()
    _file().write(_batch_file(app) if sys.platform == "win32" else shell_script(app), 0o755)


def remove() -> None:
    _file().remove()
