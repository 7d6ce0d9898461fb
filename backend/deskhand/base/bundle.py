"""What differs when Deskhand is frozen: where its Python and its programs are, and what launchers leave."""

import os
import sys

# The folder of libraries and data beside the frozen program. None when Deskhand runs from source.
CONTENTS: str | None = getattr(sys, "_MEIPASS", None)
PYTHON_NAME = "deskhand-python"
# In CONTENTS: the names by which commands find our Python, the libraries' metadata, and pip's wheel.
COMMANDS, METADATA, PIP = "commands", "metadata", "pip.whl"
COMMAND_NAMES = ("python", "python3")
# Tells our Python the folder of the packages that were installed for it.
PACKAGES = "DESKHAND_PYTHON_PACKAGES"
SUFFIX = ".exe" if sys.platform == "win32" else ""
APPIMAGE = ("APPDIR", "APPIMAGE", "ARGV0", "OWD")
# The lists of folders that the launchers of PyInstaller and of an AppImage put their own into.
SEARCHED = ("LD_LIBRARY_PATH", "PATH", "XDG_DATA_DIRS", "GSETTINGS_SCHEMA_DIR", "OPENSSL_MODULES")


def folder() -> str | None:
    """Where the frozen Deskhand is installed."""
    return CONTENTS and os.path.dirname(CONTENTS)


def python() -> str:
    """A program that takes Python's arguments, and has Deskhand's libraries."""
    home = folder()
    return os.path.join(home, PYTHON_NAME + SUFFIX) if home else sys.executable


def inside(name: str) -> str:
    assert CONTENTS
    return os.path.join(CONTENTS, name)


def program(name: str) -> str | None:
    """One that was frozen with Deskhand."""
    return CONTENTS and inside(name + SUFFIX)


def with_python(search: str) -> str:
    """A PATH on which `python` is found even if the user has none. Theirs comes first."""
    is_needed = CONTENTS and sys.platform != "win32"
    return os.pathsep.join([search or os.defpath, inside(COMMANDS)]) if is_needed else search


def forget_launchers() -> None:
    """Restore the user's environment, so that no child loads our libraries in place of the system's.

    This process keeps finding them: the loader read its search path before Python started.
    """
    assert CONTENTS
    if sys.platform == "win32":
        import ctypes

        # Children inherit the first of these, and not the second.
        ctypes.windll.kernel32.SetDllDirectoryW(None)
        os.add_dll_directory(CONTENTS)
    names = [name for name in os.environ if name.startswith("_PYI_")] + ["LD_LIBRARY_PATH_ORIG"]
    ours = [CONTENTS]
    image = os.environ.get("APPDIR")
    if image and CONTENTS.startswith(os.path.realpath(image) + os.sep):
        names += APPIMAGE
        ours += [image.rstrip(os.sep), os.path.realpath(image)]
    for name in names:
        os.environ.pop(name, None)
    prefixes = tuple(place + os.sep for place in ours)
    for name in SEARCHED:
        entries = os.environ.get(name, "").split(os.pathsep)
        kept = [e for e in entries if e == inside(COMMANDS) or not (e + os.sep).startswith(prefixes)]
        if kept == entries:
            continue
        # A launcher that adds to an unset variable leaves an empty entry, which means the current folder.
        if value := os.pathsep.join(filter(None, kept)):
            os.environ[name] = value
        else:
            del os.environ[name]
