"""A process in an AppContainer without capabilities, inside a Job Object from its first instruction."""
# ruff: noqa: E402 (the assertion keeps mypy out of this file on other systems)

import sys

assert sys.platform == "win32"

import asyncio
import contextlib
import ctypes
import msvcrt
import os
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from ctypes import wintypes
from pathlib import Path
from typing import Any

import win32api
import win32event
import win32job
import win32process

from deskhand.base.processes import DRAIN_SECONDS
from deskhand.protocol.safety import SandboxSettings

HANDLE_LIST, SECURITY_CAPABILITIES, JOB_LIST = 0x20002, 0x20009, 0x2000D
CREATE_UNICODE_ENVIRONMENT, EXTENDED_STARTUPINFO_PRESENT = 0x400, 0x80000
# The clipboard, other programs' windows, the desktop, system settings and logging off.
ALL_UI_LIMITS = 0xFF

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
advapi32 = ctypes.WinDLL("advapi32", use_last_error=True)
userenv = ctypes.OleDLL("userenv")  # raises on a failing HRESULT


class _Capabilities(ctypes.Structure):
    _fields_ = (
        ("container", wintypes.LPVOID),
        ("capabilities", wintypes.LPVOID),
        ("count", wintypes.DWORD),
        ("reserved", wintypes.DWORD),
    )


class _Startup(ctypes.Structure):
    """STARTUPINFOEXW."""

    _fields_ = (
        ("size", wintypes.DWORD),
        ("names", wintypes.LPWSTR * 3),
        ("window", wintypes.DWORD * 7),
        ("flags", wintypes.DWORD),
        ("show", wintypes.WORD * 2),
        ("reserved", wintypes.LPVOID),
        ("input", wintypes.HANDLE),
        ("output", wintypes.HANDLE),
        ("error", wintypes.HANDLE),
        ("attributes", wintypes.LPVOID),
    )


class _Started(ctypes.Structure):
    """PROCESS_INFORMATION."""

    _fields_ = (
        ("process", wintypes.HANDLE),
        ("thread", wintypes.HANDLE),
        ("pid", wintypes.DWORD),
        ("thread_id", wintypes.DWORD),
    )


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())


def create_profile(name: str) -> str:
    """Register an AppContainer, and return its SID."""
    sid, text = wintypes.LPVOID(), wintypes.LPWSTR()
    userenv.CreateAppContainerProfile(name, name, "Deskhand's sandbox", None, 0, ctypes.byref(sid))
    try:
        _check(advapi32.ConvertSidToStringSidW(sid, ctypes.byref(text)))
        return str(text.value)
    finally:
        kernel32.LocalFree(text)
        advapi32.FreeSid(sid)


def delete_profile(name: str) -> None:
    userenv.DeleteAppContainerProfile(name)


def _create(argv: Sequence[str], folder: Path, block: str, sid: str, job: int, ends: list[int]) -> _Started:
    with contextlib.ExitStack() as stack:
        container = wintypes.LPVOID()
        _check(advapi32.ConvertStringSidToSidW(sid, ctypes.byref(container)))
        stack.callback(kernel32.LocalFree, container)
        handles = [msvcrt.get_osfhandle(end) for end in ends]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        values: dict[int, ctypes.Structure | ctypes.Array[wintypes.HANDLE]] = {
            SECURITY_CAPABILITIES: _Capabilities(container),
            HANDLE_LIST: (wintypes.HANDLE * 2)(*handles),
            JOB_LIST: (wintypes.HANDLE * 1)(job),
        }
        size = ctypes.c_size_t()
        kernel32.InitializeProcThreadAttributeList(None, len(values), 0, ctypes.byref(size))
        attributes = ctypes.create_string_buffer(size.value)
        _check(kernel32.InitializeProcThreadAttributeList(attributes, len(values), 0, ctypes.byref(size)))
        stack.callback(kernel32.DeleteProcThreadAttributeList, attributes)
        for key, value in values.items():
            setting = ctypes.c_size_t(key), ctypes.byref(value), ctypes.c_size_t(ctypes.sizeof(value))
            _check(kernel32.UpdateProcThreadAttribute(attributes, 0, *setting, None, None))
        startup, started = _Startup(ctypes.sizeof(_Startup)), _Started()
        startup.flags, startup.attributes = subprocess.STARTF_USESTDHANDLES, ctypes.addressof(attributes)
        startup.input, startup.output, startup.error = handles[0], handles[1], handles[1]
        flags = subprocess.CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT
        line = ctypes.create_unicode_buffer(subprocess.list2cmdline(argv))
        environment = ctypes.create_string_buffer(block.encode("utf-16-le", "surrogatepass"))
        results = ctypes.byref(startup), ctypes.byref(started)
        _check(
            kernel32.CreateProcessW(None, line, None, None, True, flags, environment, str(folder), *results)
        )
        return started


class Confined:
    """Windows ends the job, and so all that the command started, when Deskhand's handle to it closes."""

    def __init__(
        self,
        argv: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        sid: str,
        settings: SandboxSettings,
        on_output: Callable[[bytes], None],
        on_end: Callable[[], None],
    ) -> None:
        # The stubs say that this returns nothing.
        create_job: Callable[..., Any] = win32job.CreateJobObject
        self._job = job = create_job(None, "")
        limits = win32job.QueryInformationJobObject(job, win32job.JobObjectExtendedLimitInformation)
        limits["JobMemoryLimit"] = settings.memory_mb * 2**20
        limits["BasicLimitInformation"]["ActiveProcessLimit"] = settings.processes
        limits["BasicLimitInformation"]["LimitFlags"] = (
            win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | win32job.JOB_OBJECT_LIMIT_JOB_MEMORY
            | win32job.JOB_OBJECT_LIMIT_ACTIVE_PROCESS
        )
        win32job.SetInformationJobObject(job, win32job.JobObjectExtendedLimitInformation, limits)
        interface = {"UIRestrictionsClass": ALL_UI_LIMITS}
        win32job.SetInformationJobObject(job, win32job.JobObjectBasicUIRestrictions, interface)
        block = "".join(f"{name}={environment[name]}\0" for name in sorted(environment, key=str.upper)) + "\0"
        output, child_output = os.pipe()
        ends = [os.open(os.devnull, os.O_RDONLY), child_output]
        try:
            started = _create(argv, folder, block, sid, int(job), ends)
        except BaseException:
            os.close(output)
            raise
        finally:
            for end in ends:
                os.close(end)
        win32api.CloseHandle(started.thread)
        self.pid: int = started.pid
        self.exit_code: int | None = None
        self._on_end = on_end
        self._ending: asyncio.Task[None] | None = None
        self._exited, self._drained = asyncio.Event(), asyncio.Event()
        loop = asyncio.get_running_loop()

        def watch() -> None:
            win32event.WaitForSingleObject(started.process, win32event.INFINITE)
            self.exit_code = win32process.GetExitCodeProcess(started.process)
            win32api.CloseHandle(started.process)
            loop.call_soon_threadsafe(self._exited.set)

        def read() -> None:
            async def deliver(data: bytes) -> None:
                on_output(data)

            with open(output, "rb", buffering=0) as pipe:
                while data := pipe.read(2**16):  # waiting, so that a flood cannot pile up in memory
                    asyncio.run_coroutine_threadsafe(deliver(data), loop).result()
            loop.call_soon_threadsafe(self._drained.set)

        # Threads of their own, since a few servers would use up the loop's pool.
        for work in (watch, read):
            threading.Thread(target=work, daemon=True).start()

    async def wait(self) -> None:
        await self._exited.wait()

    async def end(self) -> None:
        self._ending = self._ending or asyncio.create_task(self._end())
        await asyncio.shield(self._ending)

    async def _end(self) -> None:
        self._job.Close()
        await self._exited.wait()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._drained.wait(), DRAIN_SECONDS)
        self._on_end()
