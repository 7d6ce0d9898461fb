"""Memory and process limits, by watching.

The kernel's own do not serve: RLIMIT_NPROC spares root, RLIMIT_AS breaks runtimes that reserve more than they
use, and a cgroup is seldom ours to make.
"""

import contextlib

import psutil

from deskhand.protocol.safety import SandboxSettings


def _megabytes(processes: list[psutil.Process], *, exact: bool) -> float:
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            size = process.memory_info().rss
            if exact:
                with contextlib.suppress(psutil.AccessDenied):
                    full = process.memory_full_info()
                    size = getattr(full, "pss", full.uss)
            total += size
    return total / 2**20


def exceeded(pid: int, settings: SandboxSettings) -> str | None:
    """The limit that this process and its descendants are over, in words for the model."""
    try:
        root = psutil.Process(pid)
        tree = [root, *root.children(recursive=True)]
    except psutil.Error:
        return None
    if len(tree) > settings.processes:
        return f"running over {settings.processes} processes (the user's setting sandbox.processes)"
    # The quick sum counts shared pages once for each process, so only the slow one convicts.
    if all(_megabytes(tree, exact=exact) > settings.memory_mb for exact in (False, True)):
        return f"using over {settings.memory_mb} MB of memory (the user's setting sandbox.memory_mb)"
    return None
