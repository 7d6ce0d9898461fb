"""A file that was not found, where the workspace has one that was probably meant."""

import os
from itertools import islice

from deskhand.features.shell.diagnosis.failure import Failure, entries, near, quoted

MISSING = r"(?:No such file or directory|没有那个文件或目录)"
NAMED = (
    rf"\[Errno 2\] {MISSING}: '(.+)'$",
    r"ENOENT: no such file or directory, \w+ '(.+)'$",
    r"no such file or directory: (.+)$",
    rf"""['"‘“]([^'"’”\n]+)['"’”][:：] ?(?:\[Errno 2\] )?{MISSING}$""",
    rf"[:：] ?([^:：\n]+)[:：] ?{MISSING}$",
    r"Cannot find path '(.+)' because",
)


def missing_file(failure: Failure) -> str | None:
    if not (found := failure.find(*NAMED)):
        return None
    name, show = found[1], failure.context.workspace.show
    if name.startswith("~"):
        return "The ~ was not expanded: leave it outside quotes, or in Python use os.path.expanduser."
    # The first `cd` is the one case in which a command with one is known to be at the top.
    moved = failure.changed_folder and not failure.text.startswith(f"cd {name}")
    if not (path := failure.place(name)) or os.path.lexists(path):
        return None
    if not moved or os.path.isabs(name):
        siblings = [e.name for e in entries(path.parent)]
        for sibling in siblings:
            if " " in sibling and path.name in sibling.split() and sibling in failure.text:
                return f"{quoted([sibling])} has a space in its name, so it needs quotes."
        similar = [path.with_name(each) for each in near(path.name, siblings, 0.8)]
        if similar := list(filter(failure.place, similar)):
            return f"The workspace has a similar name: {quoted(map(show, similar))}."
    if elsewhere := list(islice(failure.namesakes(path.name), 3)):
        return f"That name is at {quoted(elsewhere)}, from the workspace, where each command starts."
    if not moved and not os.path.lexists(path.parent):
        return (
            f"The folder {quoted([show(path.parent)])} does not exist either; to write there, make it first."
        )
    return None
