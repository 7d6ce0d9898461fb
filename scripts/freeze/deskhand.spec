"""PyInstaller's recipe. `npm run freeze` runs it."""

import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)
import contents
import finishing
import notices

backend = contents.copy_backend(Path(workpath))
analysis = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    pathex=[str(backend)],
    binaries=[(contents.ripgrep(), ".")],
    datas=contents.data_files(backend),
    hiddenimports=contents.modules(backend),
    excludes=contents.excluded(),
    module_collection_mode=dict.fromkeys(contents.WITH_SOURCE, "pyz+py"),
)
binaries = [each for each in analysis.binaries if not each[0].startswith(contents.SYSTEM_LIBRARIES)]
datas = [each for each in analysis.datas if ".dist-info" not in each[0]]
datas = [each for each in datas if not contents.UNWANTED_FILES.match(each[0])]
scripts = [each for each in analysis.scripts if each[0] not in contents.UNWANTED_HOOKS]
program = EXE(PYZ(analysis.pure), scripts, exclude_binaries=True, name="deskhand", upx=False)
folder = Path(COLLECT(program, binaries, datas, name="backend", upx=False).name)

packages = contents.distributions()
finishing.finish(folder, packages)
libraries = [Path(source) for _, source, kind in binaries if kind == "BINARY"]
notices.write(folder / "THIRD-PARTY-NOTICES.txt", packages, libraries)
