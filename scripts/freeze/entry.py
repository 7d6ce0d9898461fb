"""The frozen program: Deskhand, or Python itself when it is started by one of Python's names."""

import os
import sys

from deskhand.base import bundle

RUNNING = "/proc/self/exe"


def keep_own_modules() -> None:
    """PyInstaller opens the program by name at each import, and by then an upgrade may have replaced it."""
    archive = sys.modules["pyimod02_importers"].pyz_archive
    if os.path.exists(RUNNING) and os.path.samefile(RUNNING, archive._filename):
        archive._filename = RUNNING


bundle.forget_launchers()
sys.path.append(bundle.inside(bundle.METADATA))
if os.path.basename(sys.argv[0]).lower().startswith((bundle.PYTHON_NAME, *bundle.COMMAND_NAMES)):
    from deskhand.base.interpreter import interpret

    interpret(sys.argv[1:])
else:
    keep_own_modules()
    from deskhand.cli.main import main

    main()
