"""The first process of a command's container, which ends when this does. Run by the image's Python, 3.8 on.

The command arrives as a line of JSON on standard input, where neither `ps` nor the engine's records show its
proxy credential. That input is also the lifeline: it closes on Stop, and however Deskhand ends.
"""

import contextlib
import json
import os
import subprocess
import sys
import threading

READY = b"\0"
PR_SET_DUMPABLE = 4
MEMORY_EVENTS = ("/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control")


def _end_with_input() -> None:
    os.read(0, 1)
    os._exit(137)


def _ran_out_of_memory() -> bool:
    for path in MEMORY_EVENTS:
        with contextlib.suppress(OSError), open(path) as file:
            return any(line.startswith("oom_kill ") and int(line.split()[1]) for line in file)
    return False


def _run() -> int:
    import ctypes

    # The command has the same user, and could otherwise take this process over or hold its input open.
    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    order = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_end_with_input, daemon=True).start()
    for path, inode in order["inodes"].items():
        if os.lstat(path).st_ino != inode:
            os.write(2, os.fsencode(f"{path} changed while it was being mounted\n"))
            return 125
    os.write(1, READY)
    try:
        command = subprocess.Popen(
            order["argv"],
            cwd=order["folder"],
            env={**os.environ, **order["variables"]},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
        )
    except OSError as error:
        os.write(1, f"The container cannot run this: {error}\n".encode(errors="replace"))
        return 127
    while True:
        pid, status = os.waitpid(-1, 0)  # orphans too, which would otherwise use up the process limit
        if pid == command.pid:
            break
    if _ran_out_of_memory():
        os.write(1, b"\n[A process was ended for exceeding the user's setting sandbox.memory_mb.]\n")
    return status >> 8 if status & 127 == 0 else 128 + (status & 127)


if __name__ == "__main__":
    os._exit(_run())
