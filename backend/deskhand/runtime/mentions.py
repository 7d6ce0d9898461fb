"""Which files of the workspace a message means by `@path` or `@"path with spaces"`."""

import itertools
import os
import re
from collections.abc import Iterator

from deskhand.guard.workspace import Workspace
from deskhand.protocol.events import Note

MOST = 50
# What comes straight after a Latin letter or a digit is an e-mail address.
MENTION = re.compile(r'(?<![A-Za-z0-9_.+-])@(?:"([^"\n]{1,1000})"|([^\s@]{1,300}))')
# Chinese leaves no space after a name, and neither does punctuation.
NAME_GOES_ON = re.compile(r"\.?[A-Za-z0-9_/-]")


def _readings(found: re.Match[str]) -> Iterator[str]:
    if found[1]:
        yield found[1]
    else:
        word = found[2]
        yield from (word[:end] for end in range(len(word), 0, -1) if not NAME_GOES_ON.match(word, end))


def _is_there(workspace: Workspace, name: str) -> bool:
    path = os.path.normpath(os.path.join(workspace.path, name))
    return workspace.contains(path) and path != str(workspace.path) and os.path.lexists(path)


def notes(message: str, workspace: Workspace) -> list[Note]:
    meant = (
        next((name for name in _readings(found) if _is_there(workspace, name)), "")
        for found in itertools.islice(MENTION.finditer(message), MOST)
    )
    paths = "".join(f"\n- {name}" for name in dict.fromkeys(meant) if name)
    text = f"With @, the user refers to these paths in the workspace:{paths}"
    return [Note(topic="mentions", text=text, lasting=False)] if paths else []
