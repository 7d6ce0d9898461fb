"""The licences of everything in the frozen folder that others wrote."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

LICENCE_FILE = re.compile(
    r"(?i)\.dist-info/(licen[cs]es?/|licen[cs]e|copying|notice|authors)|/driver/.*LICENSE$"
)
COPYLEFT_LIBRARY = re.compile(r"lib(readline|history|gdbm|db-)")
COPYLEFT_LICENCE = re.compile(r"\bA?GPL|GNU (Affero )?General")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()


def _licence(each: metadata.Distribution) -> str:
    def field(name: str) -> list[str]:
        return each.metadata.get_all(name) or []

    classes = [line.split(" :: ")[-1] for line in field("Classifier") if line.startswith("License ::")]
    return " OR ".join(field("License-Expression") or classes or [t.split("\n")[0] for t in field("License")])


def _compiled_in(each: metadata.Distribution) -> Iterator[str]:
    """What a wheel's bills of materials say that it was built from."""
    for file in each.files or ():
        if file.parent.name == "sboms" and file.suffix == ".json":
            for part in json.loads(file.read_text()).get("components", ()):
                terms = [t.get("expression") or t["license"].get("id", "") for t in part.get("licenses", ())]
                yield f"Includes {part['name']} {part.get('version', '')} {', '.join(terms)}".strip()


def _package(each: metadata.Distribution) -> tuple[str, str]:
    files = [Path(file.locate()) for file in each.files or () if LICENCE_FILE.search(file.as_posix())]
    # From the raw text, since one malformed header hides all those after it.
    stated = re.findall(r"(?im)^(?:License|Home-Page)[\w-]*: .+", each.read_text("METADATA") or "")
    texts = [*map(_read, files)] or ["\n".join(stated)]
    return f"{each.name} {each.version}", "\n\n".join([*texts, "\n".join(_compiled_in(each))]).strip()


def _python() -> tuple[str, str]:
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    return f"Python {sys.version.split()[0]}", _read(next(filter(Path.exists, places)))


def _system(libraries: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """Elsewhere than on Debian's family, these come with Python, whose licence covers them."""
    if not shutil.which("dpkg-query"):
        return
    # dpkg may know a library by its place before /lib was merged into /usr.
    paths = {str(path.resolve()) for path in libraries}
    paths |= {path.removeprefix("/usr") for path in paths}
    found = subprocess.run(["dpkg-query", "--search", *paths], capture_output=True, text=True).stdout
    for name in sorted(set(re.findall(r"^([\w.+-]+):", found, re.MULTILINE))):
        if (file := Path("/usr/share/doc", name, "copyright")).exists():
            yield name, _read(file)


def write(target: Path, packages: list[metadata.Distribution], libraries: list[Path]) -> None:
    """Ends the build if it holds anything that may be passed on only under the GPL."""
    refused = [path.name for path in libraries if COPYLEFT_LIBRARY.match(path.name)]
    for each in packages:
        if all(COPYLEFT_LICENCE.search(choice) for choice in _licence(each).split(" OR ")):
            refused.append(each.name)
    if refused:
        sys.exit(f"{', '.join(refused)} cannot be shipped under Deskhand's licence: remove what needs it.")
    # PyInstaller's launcher is in the program, and its licence has an exception for that.
    launcher = metadata.distribution("pyinstaller")
    parts = [_python(), *map(_package, [*packages, launcher]), *_system(libraries)]
    text = "\n\n\n".join(f"{title}\n{'=' * len(title)}\n\n{body}" for title, body in parts)
    target.write_text(f"Deskhand's backend includes the following software.\n\n\n{text}\n", encoding="utf-8")
