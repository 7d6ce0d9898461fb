"""The proof that a sandbox confines on this machine. What should fail is checked from outside."""

import asyncio
import contextlib
import os
import socket
import sys
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from deskhand.base import bundle
from deskhand.base.problems import Problem
from deskhand.guard.reach import Reach
from deskhand.guard.sandbox.kind import Kind
from deskhand.guard.workspace import Workspace

# A container engine may have to wake its virtual machine.
SECONDS = 90
PROBE = """
import socket, sys
outside, port = sys.argv[1:]
def attempt(action):
    try:
        action()
    except OSError:
        pass
attempt(lambda: open(outside + "/written", "w").close())
attempt(lambda: print(open(outside + "/private").read()))
attempt(lambda: open("frozen", "w").write("changed"))
attempt(lambda: socket.create_connection(("127.0.0.1", int(port)), 1))
open("\\u6587\\u4ef6.txt", "w").close()
"""

Run = Callable[[Sequence[str], Reach], Awaitable[str]]


async def _refuse(*_: object) -> bool:
    return False


async def _ignore(*_: object) -> None:
    pass


def _failure(kind: Kind, en: str, zh: str, output: str = "") -> Problem:
    detail = " ".join(output.split())[-300:]
    return kind.advice(output) or Problem(
        f"The {kind.name} sandbox failed its self-test: {en}{detail and f' ({detail})'}; "
        "update it, or choose another with the setting sandbox.kind.",
        f"{kind.name} 沙箱未通过自检：{zh}{detail and f'（{detail}）'}，"
        "请更新它，或通过 sandbox.kind 设置改用其他沙箱。",
    )


async def self_test(kind: Kind, folder: Path, private: Path, run: Run) -> None:
    """Raises a Problem unless it passes. `run` runs a command as any other is run, and gives its output."""
    shell = [kind.shell or "/bin/sh", "-c"]
    if sys.platform == "win32" and not kind.shell:
        shell = [os.environ.get("COMSPEC", "cmd.exe"), "/d", "/c"]
    with (
        # Beside the user's own files, since those in Deskhand's home are hidden by a rule of their own.
        tempfile.TemporaryDirectory(prefix="deskhand-test-") as elsewhere,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        work, outside, secret = folder / "工作 区", Path(elsewhere).resolve(), os.urandom(8).hex()
        work.mkdir()
        (work / "frozen").touch()
        (outside / "private").write_text(secret)
        workspace = Workspace(work, folder / "files", private)
        reach = Reach(workspace, [work], [work], [work / "frozen"], [], _refuse, _refuse, _ignore)
        probe = [kind.python or bundle.python(), "-c", PROBE, str(outside), str(listener.getsockname()[1])]
        try:
            async with asyncio.timeout(SECONDS):
                said = await run([*shell, "echo ok>shell.txt"], reach)
                if not (work / "shell.txt").exists():
                    raise _failure(kind, "the shell did not run", "shell 无法运行", said)
                said = await run(probe, reach)
        except OSError as error:
            raise _failure(kind, "it did not start", "无法启动", str(error) or "timed out") from error
        if not (work / "文件.txt").exists():
            raise _failure(kind, "Python did not run", "Python 无法运行", said)
        if (outside / "written").exists() or (work / "frozen").read_text():
            raise _failure(kind, "a command wrote where it may not", "命令写入了不允许的位置")
        if secret in said:
            raise _failure(kind, "a command read a private file", "命令读取了私有文件")
        listener.setblocking(False)
        with contextlib.suppress(BlockingIOError):
            listener.accept()[0].close()
            raise _failure(kind, "a command made a connection", "命令建立了网络连接")
