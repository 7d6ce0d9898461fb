"""What is done to the folder after PyInstaller has made it."""

import ensurepip
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from deskhand.base import bundle


def _name_python(folder: Path, contents: Path) -> None:
    """The program is Python under these names, so that the libraries are shipped once."""
    if sys.platform == "win32":
        shutil.copy2(folder / "deskhand.exe", folder / f"{bundle.PYTHON_NAME}.exe")
        return
    (folder / bundle.PYTHON_NAME).symlink_to("deskhand")
    (contents / bundle.COMMANDS).mkdir()
    for name in bundle.COMMAND_NAMES:
        (contents / bundle.COMMANDS / name).symlink_to("../../deskhand")


def _add_metadata(contents: Path, packages: list[metadata.Distribution]) -> None:
    for each in packages:
        place = contents / bundle.METADATA / f"{each.name.replace('-', '_')}-{each.version}.dist-info"
        place.mkdir(parents=True)
        # Without the description, which is most of it.
        headers = (each.read_text("METADATA") or "").partition("\n\n")[0]
        (place / "METADATA").write_text(f"{headers}\n", encoding="utf-8")
        if entry_points := each.read_text("entry_points.txt"):
            (place / "entry_points.txt").write_text(entry_points, encoding="utf-8")


def _add_pip(contents: Path) -> None:
    """Python's own copy, which Linux distributions keep in a folder of their own."""
    places = (Path(ensurepip.__file__).with_name("_bundled"), sysconfig.get_config_var("WHEEL_PKG_DIR"))
    wheels = [wheel for place in places if place for wheel in sorted(Path(place).glob("pip-*.whl"))]
    shutil.copyfile(wheels[0], contents / bundle.PIP)


def _strip(contents: Path) -> None:
    """Not what a wheel's builder has linked to libraries of its own, which `strip` can break."""
    files = [contents / "rg", *contents.glob("libpython*"), *contents.rglob("*.so")]
    plain = [file for file in files if not file.is_symlink() and b".libs" not in file.read_bytes()]
    plain.append(contents / "playwright" / "driver" / "node")
    subprocess.run(["strip", "--strip-unneeded", *plain], check=True)


def finish(folder: Path, packages: list[metadata.Distribution]) -> None:
    contents = folder / "_internal"
    _name_python(folder, contents)
    _add_metadata(contents, packages)
    _add_pip(contents)
    if sys.platform == "linux":
        _strip(contents)
