"""Telling the model what the sandbox blocked, and which argument asks for it."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from deskhand.guard.egress.address import HOST_LOOPBACK
from deskhand.guard.policy import Policy
from deskhand.guard.reach import Destination
from deskhand.guard.sandbox.layout import Layout, real, within
from deskhand.guard.sandbox.repository import find_repository
from deskhand.guard.sandbox.toolchains import SYSTEM, is_narrow
from deskhand.guard.sensitive import REPOSITORY
from deskhand.protocol.changes import Uncovered
from deskhand.protocol.effects import Effect

AT_MOST = 5
LINES = 200
UNWRITABLE = re.compile(r"read-only file system|EROFS|resource busy|EBUSY|只读文件系统|资源忙", re.IGNORECASE)
DENIED = re.compile(r"permission denied|not permitted|is denied|EACCES|EPERM|权限不够|不允许", re.IGNORECASE)
MISSING = re.compile(r"no such file|nonexistent|ENOENT|not found|cannot find|没有那个文件", re.IGNORECASE)
CREATING = re.compile(r"cannot (create|touch)|unable to create|mkdir", re.IGNORECASE)
NO_ROUTE = re.compile(r"network is unreachable|name resolution|resolve host|EAI_AGAIN|ENETUNREACH", re.I)
REFUSED = re.compile(r"connection refused|ECONNREFUSED|failed to connect to (localhost|127\.)", re.IGNORECASE)
QUOTED = re.compile(r"""['"‘“`]([^'"’”`\n]+)['"’”]""")
# As programs report these errors, and not as prose or source code mentions them.
BLOCK = re.compile(
    r"[:：] ?(read-only file system|(device or )?resource busy|只读文件系统|设备或资源忙)"
    r"( \(os error \d+\))?\s*$"
    r"|\[Errno \d+\] (read-only file system|(device or )?resource busy): "
    r"|(EROFS: read-only file system|EBUSY: resource busy or locked), ",
    re.IGNORECASE,
)
NO_REPOSITORY = re.compile(
    r"^(fatal|warning|致命错误|警告)[:：] ?(not a git repository|不是(一个)? git 仓库)", re.I | re.MULTILINE
)
SIGNS = [
    sign.encode()
    for sign in ("read-only file", "resource busy", "not a git repo", "只读文件系统", "资源忙", "git 仓库")
]
USE_GIT_TOOLS = (
    f"{REPOSITORY} is read-only to commands: use git_commit, git_add, git_checkout, git_stash or another "
    "git tool, which find_tools gives."
)
OR_WRITE = ", or with write"
UNCONFINED = Effect(kind="unconfined", target="")


class Hint(str):
    """Advice whose request would have `effects`. `wanted` names what it is for, should policy forbid them."""

    wanted = ""
    effects: Sequence[Effect] = ()
    is_guess = False

    @classmethod
    def asking(cls, text: str, wanted: str, *effects: Effect) -> "Hint":
        hint = cls(text)
        hint.wanted, hint.effects = wanted, effects
        return hint

    def as_guess(self) -> "Hint":
        """Ordinary output can look the same, so only a failure bears it out."""
        self.is_guess = True
        return self


def _paths(line: str, workspace: Path) -> Iterator[Path]:
    """Errors either quote a path or set it off with colons, after the name of the program."""
    for name in QUOTED.findall(line) or line.split(": ")[1:-1]:
        if len(name) < 1000 and "\0" not in name and not re.fullmatch(r"line \d+|\d+|-c", name):
            yield real(workspace / re.sub(r"^cannot \w+ ", "", name))


def _argument(*paths: Path) -> str:
    return json.dumps(list(map(str, paths)), ensure_ascii=False)


def _blocked(line: str, layout: Layout, unprotected: Sequence[Uncovered]) -> Iterator[Hint]:
    unwritable, denied = UNWRITABLE.search(line), DENIED.search(line)
    if not (unwritable or denied or MISSING.search(line)):
        return
    for path in _paths(line, layout.workspace):
        access, argument = layout.access(path), _argument(path)
        visible = access == "read" or (access is None and f"{path}/".startswith(SYSTEM))
        write, changing = Effect(kind="write", target=str(path)), f"Write access to {path}"
        if REPOSITORY in path.parts and access == "read":
            if unwritable or denied:
                working = Effect(kind="write", target=str(layout.workspace))
                yield Hint.asking(USE_GIT_TOOLS, f"Write access to {REPOSITORY}", working)
        elif reasons := [each.reason.en for each in unprotected if within(path, each.path)]:
            if unwritable or denied:
                text = f"{path} is beyond undo, so read-only ({reasons[0]}): ask with write={argument}."
                yield Hint.asking(text, changing, write, Effect(kind="unprotected", target=str(path)))
        elif access == "write":
            continue
        elif unwritable or (denied and access == "read") or CREATING.search(line):
            text = f"{path} cannot be changed: ask with write={argument}, or for its folder."
            yield Hint.asking(text, changing, write)
        elif not visible and os.path.lexists(path):
            text = f"{path} is out of sight: ask with read={argument}{OR_WRITE}."
            yield Hint.asking(text, f"Access to {path}", Effect(kind="read", target=str(path)))
        elif not visible and any(map(os.path.isdir, path.parents[:-2])):
            text = f"{path} is outside the sandbox: to make it, ask with write={argument}, or for its folder."
            yield Hint.asking(text, f"Access to {path}", write)


def _history(layout: Layout) -> Iterator[Hint]:
    if not (found := find_repository(layout.workspace)):
        return
    (top, stores), caveat = found, ""
    if is_narrow(top, Path.home()):
        # Without the rest of the working tree, git takes its files for deleted.
        stores = [top, *(store for store in stores if not within(store, top))]
    elif top != layout.workspace:
        stores = list(dict.fromkeys([*stores, real(top / REPOSITORY)]))
        caveat = " Files outside the workspace will look deleted, so end git's arguments with `-- .`."
    if wanted := [path for path in stores if layout.access(path) not in ("read", "write")]:
        text = f"The repository is outside the workspace: for git, ask with read={_argument(*wanted)}."
        reads = (Effect(kind="read", target=str(path)) for path in wanted)
        yield Hint.asking(text + caveat, "The repository, which is outside the workspace,", *reads)


def may_show_block(output: bytes) -> bool:
    """Cheap enough to ask after every command."""
    lowered = output.lower()
    return any(sign in lowered for sign in SIGNS)


def explain(output: str, layout: Layout, unprotected: Sequence[Uncovered]) -> list[Hint]:
    """Guesses from a command's errors, of which only those that the layout bears out are kept."""
    lines = [line for line in output.splitlines() if len(line) < 4000]
    plain = list(_history(layout)) if NO_REPOSITORY.search(output) else []
    blocks = list(dict.fromkeys(filter(BLOCK.search, lines)))[-LINES:]
    plain += [hint for line in blocks for hint in _blocked(line, layout, unprotected)]
    guesses = [hint.as_guess() for line in lines[-LINES:] for hint in _blocked(line, layout, unprotected)]
    hints = list(dict.fromkeys([*plain, *guesses]))[:AT_MOST]
    if NO_ROUTE.search(output):
        text = "The network is reached only through $HTTPS_PROXY; if that cannot serve, use unconfined=true."
        hints.append(Hint.asking(text, "A connection that avoids $HTTPS_PROXY", UNCONFINED).as_guess())
    elif REFUSED.search(output):
        text = f"localhost is private to this workspace; the user's own is http://{HOST_LOOPBACK}:PORT."
        hints.append(Hint(text).as_guess())
    return hints


def refusals(refused: Sequence[Destination]) -> list[str]:
    names = json.dumps([destination.name for destination in refused])
    return [f"Not allowed to connect. Unless the user refused, ask with hosts={names}."] if refused else []


def advise(hints: Sequence[str], policy: Policy, *, failed: bool) -> list[str]:
    """What to tell the model: no guess about a command that succeeded, and no request that is bound to fail.

    Grants are left out of the judgement, since what one covers would not have been blocked.
    """

    def denial(*effects: Effect) -> str | None:
        return next((each.en for each in map(policy.judge, effects) if each.verdict == "deny"), None)

    told: list[str] = []
    for hint in hints:
        if not isinstance(hint, Hint):
            told.append(hint)
        elif hint.is_guess and not failed:
            continue
        elif reason := denial(*hint.effects):
            told.append(f"{hint.wanted} cannot be had, so do not ask for it. {reason}")
        elif OR_WRITE in hint and denial(Effect(kind="write", target=hint.effects[0].target)):
            told.append(hint.replace(OR_WRITE, ""))
        else:
            told.append(hint)
    return list(dict.fromkeys(told))
