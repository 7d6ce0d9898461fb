"""Child processes that end, with all their descendants, when told to or when Deskhand dies."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

# Inherited by every descendant, so that those which left the process group can still be found.
MARK = "DESKHAND_PROCESS_TREE"
# Each line lists all the groups. They come by a pipe from Deskhand, so `read` fails however Deskhand ends.
LIFELINE = 'all=$1; while read -r line; do all=$line; done; for one in $all; do kill -s KILL -- "-$one"; done'
# Holds a command back until the lifeline knows of it. If Deskhand dies before that, it never runs.
GATE = ("/bin/sh", "-c", 'read -r _ && exec "$@" </dev/null', "sh")
DRAIN_SECONDS = 1


class _Watcher(asyncio.SubprocessProtocol):
    def __init__(self, on_output: Callable[[bytes], None]) -> None:
        self.on_output = on_output
        self.exited = asyncio.Event()
        self.drained = asyncio.Event()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self.on_output(data)

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd:
            self.drained.set()

    def process_exited(self) -> None:
        self.exited.set()


class ProcessTree:
    """A command with no input, whose standard output and error arrive together."""

    def __init__(self, transport: asyncio.SubprocessTransport, watcher: _Watcher, mark: str | None) -> None:
        self._transport = transport
        self._watcher = watcher
        self._mark = mark
        self.pid = transport.get_pid()
        self._kill_group = end_with_us(self.pid)
        self._ending: asyncio.Task[None] | None = None

    @classmethod
    async def start(
        cls,
        argv: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        on_output: Callable[[bytes], None],
        *,
        pass_fds: Sequence[int] = (),
        contained: bool = False,
    ) -> "ProcessTree":
        """`contained` says that nothing can outlive the process group, which spares the search for strays."""
        mark = None if contained else os.urandom(8).hex()
        gated = sys.platform != "win32"

        async def spawn() -> ProcessTree:
            transport, watcher = await asyncio.get_running_loop().subprocess_exec(
                lambda: _Watcher(on_output),
                *([*GATE, *argv] if gated else argv),
                cwd=folder,
                env={**environment, MARK: mark} if mark else environment,
                pass_fds=pass_fds,
                stdin=subprocess.PIPE if gated else subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            tree = cls(transport, watcher, mark)
            if isinstance(gate := transport.get_pipe_transport(0), asyncio.WriteTransport):
                gate.write(b"\n")
                gate.close()
            return tree

        spawning = asyncio.ensure_future(spawn())
        try:
            return await asyncio.shield(spawning)
        except asyncio.CancelledError:
            with contextlib.suppress(OSError):
                await (await spawning).end()
            raise

    @property
    def exit_code(self) -> int | None:
        return self._transport.get_returncode()

    async def wait(self) -> None:
        """Until the command itself exits; what it left running may still hold the output open."""
        await self._watcher.exited.wait()

    async def end(self) -> None:
        """Kill whatever is left, and deliver the rest of the output."""
        self._ending = self._ending or asyncio.create_task(self._end())
        await asyncio.shield(self._ending)

    async def _end(self) -> None:
        if self._mark:
            await asyncio.to_thread(self._kill)
        else:
            self._kill_group()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                await self._watcher.exited.wait()
                await self._watcher.drained.wait()
        self._transport.close()

    def _kill(self) -> None:
        import psutil

        doomed: list[psutil.Process] = []
        if self.exit_code is None:
            with contextlib.suppress(psutil.Error):
                doomed = psutil.Process(self.pid).children(recursive=True)
        self._kill_group()
        for pid in psutil.pids():
            with contextlib.suppress(psutil.Error, OSError):
                if (process := psutil.Process(pid)).environ().get(MARK) == self._mark:
                    doomed.append(process)
        for process in doomed:
            with contextlib.suppress(psutil.Error):
                process.kill()


if sys.platform == "win32":

    def end_with_us(pid: int) -> Callable[[], None]:
        """Put the process in a job, which Windows ends when the last handle to it closes."""
        import win32api
        import win32con
        import win32job

        job = win32job.CreateJobObject(None, "")
        limits = win32job.QueryInformationJobObject(job, win32job.JobObjectExtendedLimitInformation)
        limits["BasicLimitInformation"]["LimitFlags"] = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        win32job.SetInformationJobObject(job, win32job.JobObjectExtendedLimitInformation, limits)
        with contextlib.suppress(win32api.error):  # it has exited already
            rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
            win32job.AssignProcessToJobObject(job, win32api.OpenProcess(rights, False, pid))
        return job.Close

else:

    class _Lifeline:
        """One watchdog for all commands, which kills their process groups if Deskhand dies first."""

        def __init__(self) -> None:
            self._groups: set[int] = set()
            self._lock = threading.Lock()
            self._shell: subprocess.Popen[bytes] | None = None

        def bind(self, pid: int) -> Callable[[], None]:
            def kill_group() -> None:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(pid, signal.SIGKILL)
                with self._lock, contextlib.suppress(OSError):
                    self._groups.discard(pid)
                    self._tell()

            with self._lock:
                self._groups.add(pid)
                self._tell()
            return kill_group

        def _tell(self) -> None:
            line = " ".join(map(str, self._groups)).encode() + b"\n"
            if self._shell and self._shell.stdin:
                with contextlib.suppress(BrokenPipeError):
                    self._shell.stdin.write(line)
                    return
                self._shell.communicate()
            self._shell = subprocess.Popen(
                ["/bin/sh", "-c", LIFELINE, "lifeline", line],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                env={},
                start_new_session=True,
            )

    end_with_us = _Lifeline().bind
