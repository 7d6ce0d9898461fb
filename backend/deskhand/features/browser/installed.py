"""The browsers on this computer that Deskhand can drive, in the order that it prefers them."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from deskhand.agent.offers import Scope
from deskhand.base import bundle
from deskhand.base.account import Installation
from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.protocol.browser import FoundBrowser

# The name, which is also that of the macOS app; the folder and program on Windows; the commands on Linux.
KNOWN = (
    ("Google Chrome", "Google/Chrome/Application/chrome.exe", ("google-chrome-stable", "google-chrome")),
    ("Microsoft Edge", "Microsoft/Edge/Application/msedge.exe", ("microsoft-edge-stable", "microsoft-edge")),
    ("Chromium", "Chromium/Application/chrome.exe", ("chromium", "chromium-browser")),
)
UNPACKED = ("chrome-linux*/chrome", "chrome-win*/chrome.exe", "chrome-mac*/*.app/Contents/MacOS/*")


def downloads(home: Home) -> Path:
    return home.path / "cache" / "chromium"


def _is_program(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.X_OK)


def _is_snap(path: Path) -> bool:
    """A snap cannot open a profile in a hidden folder. Ubuntu's chromium-browser is a script for one."""
    try:
        with path.open("rb") as file:
            return path.resolve().name == "snap" or b"/snap/bin/" in file.read(4096)
    except OSError:
        return False


def _places(name: str, on_windows: str, commands: tuple[str, ...]) -> list[Path]:
    system: str = sys.platform
    if system == "win32":
        roots = map(os.environ.get, ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"))
        return [Path(root, on_windows) for root in roots if root]
    if system == "darwin":
        return [root / f"Applications/{name}.app/Contents/MacOS/{name}" for root in (Path("/"), Path.home())]
    return [Path(path) for path in map(shutil.which, commands) if path and not _is_snap(Path(path))]


def _unpacked(folder: Path, source: Literal["bundled", "downloaded"]) -> Iterator[FoundBrowser]:
    """The newest that Playwright's installer finished there."""
    finished = [mark.parent for mark in folder.glob("chromium-*/INSTALLATION_COMPLETE")]
    for version in sorted(finished, key=lambda path: (len(path.name), path.name))[-1:]:
        for path in filter(_is_program, (path for pattern in UNPACKED for path in version.glob(pattern))):
            yield FoundBrowser(name="Chromium", path=str(path), source=source)


def browsers(home: Home) -> Iterator[FoundBrowser]:
    """An installed one comes first, since it keeps itself up to date."""
    for name, on_windows, commands in KNOWN:
        if path := next(filter(_is_program, _places(name, on_windows, commands)), None):
            yield FoundBrowser(name=name, path=str(path), source="installed")
    yield from _unpacked(downloads(home), "downloaded")
    if frozen := bundle.folder():
        yield from _unpacked(Path(frozen).with_name("chromium"), "bundled")


def named(program: str) -> FoundBrowser:
    path = Path(os.path.expanduser(program))
    if path.suffix == ".app":
        path = path / "Contents" / "MacOS" / path.stem
    if not (path.is_absolute() and _is_program(path)):
        raise Problem(
            f"There is no program at {program}; give the browser's full path in Settings → Browser.",
            f"{program} 不是可运行的程序，请在“设置 → 浏览器”中填写浏览器的完整路径。",
        )
    return FoundBrowser(name=path.stem, path=str(path), source="setting")


def find_browser(installation: Installation) -> FoundBrowser:
    """The one to launch. Its absence is a Problem that offers the download."""
    if program := installation.settings.read().browser.program:
        return named(program)
    for found in browsers(installation.home):
        return found
    raise Problem(
        "No Chrome, Edge or Chromium was found; download one in Settings → Browser, "
        "or with `deskhand browser install`.",
        "未找到 Chrome、Edge 或 Chromium，请在“设置 → 浏览器”中下载，或运行 `deskhand browser install`。",
    )


def executable(scope: Scope) -> Path:
    """Called on a thread."""
    return Path(find_browser(scope.account.installation).path)
