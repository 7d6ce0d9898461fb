"""`python dying.py WHERE N ARGUMENTS...` runs the command, and dies without warning at its Nth step.

WHERE is `sql`, for statements sent through SQLAlchemy, or `files`, for renaming and removing in the home.
"""

import itertools
import os
import sys

from sqlalchemy import Engine, event

from deskhand.cli.main import main

KILLED = 9

if __name__ == "__main__":
    where, last, steps = sys.argv.pop(1), int(sys.argv.pop(1)), itertools.count(1)

    def step(*_):
        if next(steps) == last:
            os._exit(KILLED)

    def audit(name, arguments):
        if name in ("os.rename", "shutil.rmtree") or (
            name == "os.remove" and "restoring.json" in str(arguments)
        ):
            step()

    if where == "sql":
        event.listen(Engine, "after_cursor_execute", step)
    else:
        sys.addaudithook(audit)
    main()
