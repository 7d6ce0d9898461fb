"""Telling the model what the sandbox blocked, and which argument asks for it."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from deskhand.guard.egress.address import HOST_LOOPBACK
from deskhand.guard.reach import Destination
from deskhand.guard.sandbox.layout import Layout, real, within
from deskhand.guard.sandbox.toolchains import SYSTEM
from deskhand.guard.sensitive import REPOSITORY
from deskhand.protocol.changes import Uncovered

AT_MOST = 5
UNWRITABLE = re.compile(r"read-only file system|EROFS|resource busy|EBUSY|只读文件系统|资源忙", re.IGNORECASE)
DENIED = re.compile(r"permission denied|not permitted|is denied|EACCES|EPERM|权限不够|不允许", re.IGNORECASE)
MISSING = re.compile(r"no such file|nonexistent|ENOENT|not found|cannot find|没有那个文件", re.IGNORECASE)
CREATING = re.compile(r"cannot (create|touch)|unable to create|mkdir", re.IGNORECASE)
NO_ROUTE = re.compile(r"network is unreachable|name resolution|resolve host|EAI_AGAIN|ENETUNREACH", re.I)
REFUSED = re.compile(r"connection refused|ECONNREFUSED|failed to connect to (localhost|127\.)", re.IGNORECASE)
QUOTED = re.compile(r"""['"‘“`]([^'"’”`\n]+)['"’”]""")


def _paths(line: str, workspace: Path) -> Iterator[Path]:
    """Errors either quote a path or set it off with colons, after the name of the program."""
    for name in QUOTED.findall(line) or line.split(": ")[1:-1]:
        if len(name) < 1000 and "\0" not in name and not re.fullmatch(r"line \d+|\d+|-c", name):
            yield real(workspace / re.sub(r"^cannot \w+ ", "", name))


def _blocked(line: str, layout: Layout, unprotected: Sequence[Uncovered]) -> Iterator[str]:
    unwritable, denied = UNWRITABLE.search(line), DENIED.search(line)
    if not (unwritable or denied or MISSING.search(line)):
        return
    for path in _paths(line, layout.workspace):
        access, argument = layout.access(path), json.dumps([str(path)], ensure_ascii=False)
        visible = access == "read" or (access is None and f"{path}/".startswith(SYSTEM))
        if reasons := [each.reason.en for each in unprotected if within(path, each.path)]:
            if unwritable or denied:
                yield f"{path} is beyond undo, so read-only ({reasons[0]}): ask with write={argument}."
        elif access == "write":
            continue
        elif REPOSITORY in path.parts and access == "read":
            if unwritable or denied:
                yield f"{REPOSITORY} is read-only; changing a repository needs unconfined=true."
        elif unwritable or (denied and access == "read") or CREATING.search(line):
            yield f"{path} cannot be changed: ask with write={argument}, or for its folder."
        elif not visible and os.path.lexists(path):
            yield f"{path} is out of sight: ask with read={argument}, or with write."
        elif not visible and any(map(os.path.isdir, path.parents[:-2])):
            yield f"{path} is outside the sandbox: to make it, ask with write={argument}, or for its folder."


def explain(output: str, layout: Layout, unprotected: Sequence[Uncovered]) -> list[str]:
    """Guesses from a failed command's errors, of which only those that the layout bears out are kept."""
    lines = [line for line in output.splitlines()[-200:] if len(line) < 4000]
    hints = list(dict.fromkeys(hint for line in lines for hint in _blocked(line, layout, unprotected)))[
        :AT_MOST
    ]
    if NO_ROUTE.search(output):
        hints.append(
            "The network is reached only through $HTTPS_PROXY; if that cannot serve, use unconfined=true."
        )
    elif REFUSED.search(output):
        hints.append(
            f"localhost is private to this workspace; the user's own is http://{HOST_LOOPBACK}:PORT."
        )
    return hints


def refusals(refused: Sequence[Destination]) -> list[str]:
    names = json.dumps([destination.name for destination in refused])
    return [f"Not allowed to connect. Unless the user refused, ask with hosts={names}."] if refused else []
