"""Why a command may not have ended, from what it was doing when its time ran out."""

import contextlib
import re
from collections.abc import Collection
from dataclasses import dataclass, field

import psutil

from deskhand.features.shell.diagnosis.failure import COMMAND_LENGTH, last_lines, quoted
from deskhand.features.shell.diagnosis.surroundings import NO_INPUT

PROCESSES = 200
RECENT_SECONDS = 5
BUSY_SECONDS = 0.1
AS_JOB = "start it with shell's background=true"
PROMPT = re.compile(r"(?i)([\[(]y(es)?/no?[\])]\W*|[?？]\s*|[:：>] |password\W*|press (any key|enter)\b.*)\Z")
WATCHING = re.compile(r"(?i)watching for|waiting for (file )?changes|\bwatch mode|\[nodemon\]")
FOLLOWING = re.compile(r"--watch\b|--follow\b|\b(tail|logs|journalctl) (\S+ ){0,3}-\w{0,3}[fF]\b|^watch ")


@dataclass
class Activity:
    ports: set[int] = field(default_factory=set)
    busy: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)


def observe(pid: int, *, sockets: bool) -> Activity:
    """Called on a thread, while the command still runs."""
    activity, tree = Activity(), []
    with contextlib.suppress(psutil.Error):
        root = psutil.Process(pid)
        tree = [root, *root.children(recursive=True)[:PROCESSES]]
    parents = set()
    for process in reversed(tree):
        with contextlib.suppress(psutil.Error):
            parents.add(process.ppid())
            if sockets:
                listening = (c for c in process.net_connections("tcp") if c.status == psutil.CONN_LISTEN)
                activity.ports.update(connection.laddr.port for connection in listening if connection.laddr)
            if process.status() == psutil.STATUS_RUNNING and sum(process.cpu_times()[:2]) > BUSY_SECONDS:
                activity.busy.append(process.name())
            elif process.pid not in parents:
                activity.waiting.append(process.name())
    return activity


def _some(names: Collection[str]) -> str:
    return quoted(sorted(set(names))[:3])


def likely_cause(command: str, tail: bytes, activity: Activity, silence: float, timeout: float) -> str:
    """`silence` is how long ago it last printed."""
    output = last_lines(tail)
    printing = bool(tail) and silence < min(RECENT_SECONDS, timeout / 3)
    if activity.ports:
        ports = ", ".join(map(str, sorted(activity.ports)[:5]))
        return f"It was listening on port {ports}. A server never ends by itself, so {AS_JOB}."
    if WATCHING.search(output) or FOLLOWING.search(command[:COMMAND_LENGTH]):
        return f"It seems to watch for changes, which never ends: run it once without watching, or {AS_JOB}."
    if PROMPT.search(output.rpartition("\n")[2]) and not (activity.busy and not printing):
        return f"Its last line looks like a question. {NO_INPUT}"
    if printing:
        return f"It was still printing. Unless it repeats itself, raise `timeout`, or {AS_JOB}."
    if activity.busy:
        return f"{_some(activity.busy)} was computing. Look for an endless loop; otherwise raise `timeout`."
    held = "" if tail or "|" not in command else " A pipe may have held its output back."
    idle = f"{_some(activity.waiting)} was idle" if activity.waiting else "It was silent"
    return f"{idle}, perhaps on a sleep, a lock or the network.{held} Raise `timeout`, or {AS_JOB}."
