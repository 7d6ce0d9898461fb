"""The frozen program: Deskhand, or Python itself when it is started by one of Python's names."""

import os
import sys

from deskhand.base import bundle

bundle.forget_launchers()
sys.path.append(bundle.inside(bundle.METADATA))
if os.path.basename(sys.argv[0]).lower().startswith((bundle.PYTHON_NAME, *bundle.COMMAND_NAMES)):
    from deskhand.base.interpreter import interpret

    interpret(sys.argv[1:])
else:
    from deskhand.cli.main import main

    main()
