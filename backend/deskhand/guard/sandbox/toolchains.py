"""The programs outside the system's folders that commands may read, and nothing that lies beside them."""

import contextlib
import functools
import glob
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from deskhand.base import bundle
from deskhand.guard.sensitive import credential_root

SYSTEM = ("/usr/", "/bin/", "/sbin/", "/lib/", "/etc/", "/nix/store/", "/snap/", "/System/")
# Version switchers, by their place in the home folder. Their shims look there unless this variable is set.
SWITCHERS = {
    ".pyenv": "PYENV_ROOT",
    ".rbenv": "RBENV_ROOT",
    ".nodenv": "NODENV_ROOT",
    ".goenv": "GOENV_ROOT",
    ".nvm": "NVM_DIR",
    ".volta": "VOLTA_HOME",
    ".asdf": "ASDF_DATA_DIR",
    ".sdkman": "SDKMAN_DIR",
    ".local/share/mise": "MISE_DATA_DIR",
}
# pyenv rewrites its shims after each `pip install`, and fails the install if it cannot. To bash this variable
# is a function, which comes before the program of that name.
NO_REHASH = {"BASH_FUNC_pyenv-rehash%%": "() { :; }"}
# What the programs in a folder need from elsewhere in the home folder.
COMPANIONS = {
    ".cargo/bin": (".rustup",),
    ".bun/bin": (".bun/install/global",),
    ".local/bin": (".local/pipx", ".local/share/pipx", ".local/share/uv/tools", ".local/share/uv/python"),
}
# A folder that has one of these is an installation as a whole: a virtual environment, conda, a JDK, Go.
MARKERS = ("pyvenv.cfg", "conda-meta", "lib/jvm.cfg", "pkg/tool")
LIBRARIES = ("lib", "lib64", "libexec", "include")
PYTHON_PARTS = ("bin", "lib", "include")
TOKENS = frozenset((".npmrc", ".condarc", ".netrc", ".env", "credentials", "credentials.toml", "pip.conf"))
SHARED = (
    ".config",
    ".cache",
    ".local/share",
    ".local/state",
    "Library/Application Support",
    "AppData/Roaming",
)
LOGIN_SECONDS = 5
PROGRAM_FOLDERS = ("bin", "sbin", "condabin", "Scripts", "shims", "libexec")
# Folders whose names do not say whose they are.
NAMELESS = re.compile(r"v?\d[\w.+-]*|current|latest|default|versions|installs?|\.?v?env|\.?bin|libexec")


@dataclass(frozen=True)
class Installed:
    """The first of `paths` names it in the settings. `places` are what switching it off hides."""

    name: str
    paths: Sequence[Path]
    variables: Mapping[str, str] = field(default_factory=dict)
    places: Sequence[Path] = ()


def user_home(environment: Mapping[str, str]) -> Path:
    return Path(environment.get("HOME") or Path.home())


def login_path(environment: Mapping[str, str]) -> str:
    """An app that was started from a dock or a menu has not been through the user's shell."""
    path, shell = environment.get("PATH", os.defpath), environment.get("SHELL")
    if not shell or "TERM" in environment or environment.get("SHLVL", "0") != "0":
        return path
    entries = [*_ask_shell(shell, str(user_home(environment))), *path.split(os.pathsep)]
    return os.pathsep.join(dict.fromkeys(entries))


@functools.cache
def _ask_shell(shell: str, home: str) -> list[str]:
    # Not a pipe, which a program that the profile starts would hold open.
    with contextlib.suppress(OSError, subprocess.TimeoutExpired), tempfile.TemporaryFile() as output:
        subprocess.run(
            [shell, "-l", "-i", "-c", "echo; /usr/bin/env"],
            cwd=home,
            env={"HOME": home, "SHELL": shell, "PATH": os.defpath},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
            timeout=LOGIN_SECONDS,
            start_new_session=True,
        )
        output.seek(0)
        # The profile may have printed such a line too.
        if found := re.findall(r"^PATH=(.+)$", os.fsdecode(output.read()), re.MULTILINE):
            return str(found[-1]).split(os.pathsep)
    return []


def is_narrow(path: Path, home: Path) -> bool:
    """Whether this exists, and can be read without reading the home folder or a store of credentials."""
    found, home = Path(os.path.realpath(path)), Path(os.path.realpath(home))
    prefix = str(found).rstrip(os.sep) + os.sep
    broad = any(f"{home / name}{os.sep}".startswith(prefix) for name in SHARED) or len(found.parts) < 3
    return not broad and os.path.exists(found) and credential_root(found, home) is None


def _installation(folder: Path) -> list[Path]:
    """What the programs in this folder need."""
    if folder.name not in ("bin", "condabin", "Scripts"):
        return [folder]
    root = folder.parent
    if any(os.path.exists(root / marker) for marker in MARKERS):
        return [root, *base_python(root)]
    return [folder, *(root / name for name in LIBRARIES)]


def is_python_part(path: Path) -> bool:
    return path.name in PYTHON_PARTS and bool(glob.glob("lib/python3*/os.py", root_dir=path.parent))


def base_python(venv: Path) -> list[Path]:
    """The parts of the Python behind a virtual environment, by each name that its links use."""
    if not os.path.islink(program := venv / "bin" / "python"):
        return []
    targets = [os.path.realpath(program)]
    for link in (program, program.with_name("python3")):
        with contextlib.suppress(OSError):
            targets.append(os.readlink(link))
    roots = sorted({Path(target).parent.parent for target in targets if os.path.isabs(target)})
    parts = [root / name for root in roots if not f"{root}/".startswith(SYSTEM) for name in PYTHON_PARTS]
    return [part for part in parts if os.path.isdir(part) and is_python_part(Path(os.path.realpath(part)))]


def own_python() -> list[Path]:
    """It runs the model's code when the workspace has no environment of its own."""
    if frozen := bundle.folder():
        return [] if f"{frozen}/".startswith(SYSTEM) else [Path(frozen)]
    prefixes = map(Path, dict.fromkeys((sys.prefix, sys.base_prefix)))
    whole = [path for prefix in prefixes for path in (prefix, prefix / "bin", prefix / "lib")]
    return [path for path in (*whole, *base_python(Path(sys.prefix))) if not f"{path}/".startswith(SYSTEM)]


def _switcher(folder: Path, environment: Mapping[str, str]) -> tuple[Path, str] | None:
    """The version switcher that this folder belongs to, which may be another user's or the machine's."""
    home = user_home(environment)
    for place, variable in SWITCHERS.items():
        if folder.is_relative_to(root := Path(environment.get(variable) or home / place)):
            return root, place
    for root in (*reversed(folder.parents), folder):
        for place in SWITCHERS:
            named = root.name.lstrip(".") == Path(place).name.lstrip(".")
            if named and any(os.path.isdir(root / part) for part in ("shims", "versions")):
                return root, place
    return None


def _name(root: Path, folder: Path, home: Path) -> str:
    if root in (home, home / ".local"):
        return f"~/{folder.relative_to(home).as_posix()}"
    words = [root.name]
    while NAMELESS.fullmatch(root.name) and len(root.parts) > 2 and root.parent != home:
        root = root.parent
        words = [root.name, words[-1]]
    return " ".join(word.lstrip(".") for word in words)


def find_toolchains(environment: Mapping[str, str], folders: Iterable[Path]) -> list[Installed]:
    home, found = user_home(environment), dict[Path, Installed]()
    for folder in folders:
        if not folder.is_absolute() or f"{folder}/".startswith(SYSTEM) or not is_narrow(folder, home):
            continue
        paths, variables = _installation(folder), {}
        root = folder.parent if folder.name in PROGRAM_FOLDERS else folder
        name = _name(root, folder, home)
        if switcher := _switcher(folder, environment):
            root, place = switcher
            name = Path(place).name.lstrip(".")
            paths, variables = [root, max(root, folder.parent)], {SWITCHERS[place]: str(root)}
        if "PYENV_ROOT" in variables:
            variables |= NO_REHASH
        for place, companions in COMPANIONS.items():
            if folder == home / place:
                paths += [home / companion for companion in companions]
        if os.path.exists(folder / "rustup"):
            variables["RUSTUP_HOME"] = environment.get("RUSTUP_HOME") or str(home / ".rustup")
            paths.append(Path(variables["RUSTUP_HOME"]))
        paths = [path for path in paths if is_narrow(path, home)] or [folder]
        known = found.get(root, Installed(name, []))
        paths, places = (
            list(dict.fromkeys([*known.paths, *paths])),
            list(dict.fromkeys([*known.places, paths[0]])),
        )
        found[root] = Installed(known.name, paths, {**known.variables, **variables}, places)
    uses = Counter(each.name for each in found.values())
    return [
        replace(each, name=f"{each.name} ({root.parent})") if uses[each.name] > 1 else each
        for root, each in found.items()
    ]


def search_folders(environment: Mapping[str, str]) -> list[Path]:
    active = [environment[name] + "/bin" for name in ("VIRTUAL_ENV", "JAVA_HOME") if environment.get(name)]
    return [Path(entry) for entry in dict.fromkeys([*login_path(environment).split(os.pathsep), *active])]


def tokens_among(folders: Iterable[Path]) -> list[Path]:
    places = [f"{folder}{os.sep}{name}" for folder in folders for name in (*TOKENS, "etc/npmrc")]
    return [Path(place) for place in places if os.path.isfile(place)]
