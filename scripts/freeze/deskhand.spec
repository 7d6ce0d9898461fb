"""PyInstaller's recipe. `npm run freeze` runs it."""

import shutil
import subprocess
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)
import contents

from deskhand.base.bundle import PYTHON_NAME, SUFFIX

analysis = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    pathex=[str(contents.BACKEND)],
    binaries=[(contents.ripgrep(), ".")],
    datas=[
        *contents.own_files(),
        *(file for each in contents.distributions() for file in copy_metadata(each.name)),
        *(file for name in ("docx", "pptx", "ensurepip") for file in collect_data_files(name)),
    ],
    hiddenimports=contents.modules(),
    excludes=contents.excluded(),
    module_collection_mode=dict.fromkeys(contents.WITH_SOURCE, "pyz+py"),
)
binaries = [each for each in analysis.binaries if not each[0].startswith(contents.SYSTEM_LIBRARIES)]
# That hook is for programs that cannot be started as Python, and would slow every start.
scripts = [each for each in analysis.scripts if each[0] != "pyi_rth_multiprocessing"]
program = EXE(PYZ(analysis.pure), scripts, exclude_binaries=True, name="deskhand", upx=False)
folder = Path(COLLECT(program, binaries, analysis.datas, name="backend", upx=False).name)

python = folder / (PYTHON_NAME + SUFFIX)
if sys.platform == "win32":
    shutil.copy2(folder / "deskhand.exe", python)
else:
    python.symlink_to("deskhand")
if sys.platform == "linux":
    # Not the libraries that come in wheels, some of which `strip` breaks.
    patterns = ("rg", "libpython*", "**/lib-dynload/*.so")
    subprocess.run(["strip", *(f for each in patterns for f in (folder / "_internal").glob(each))], check=True)
