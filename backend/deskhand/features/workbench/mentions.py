"""Which of the words in an answer name a file."""

import os
import re

from deskhand.base.problems import Problem
from deskhand.features.workbench.service import place, shown
from deskhand.guard.workspace import Workspace
from deskhand.protocol.workbench import MentionedFile

CHINESE = re.compile(r"[\u3400-\u9fff]")
MOST_STARTS = 60


def mentioned_file(workspace: Workspace, text: str) -> MentionedFile | None:
    """Chinese has no spaces, so a name may start after any of its characters. The longest wins."""
    starts = [found.end() for found in CHINESE.finditer(text.partition("/")[0])]
    for start in [0, *starts[-MOST_STARTS:]]:
        written = text[start:]
        # On Windows, merely resolving such a path would sign in to the host that it names.
        if written.replace("\\", "/").startswith("//"):
            continue
        try:
            path = place(workspace, os.path.expanduser(written) if written.startswith("~/") else written)
        except Problem:
            continue
        if os.path.isfile(path):
            return MentionedFile(written=written, path=shown(workspace, path))
    return None
