"""Tells the guard when the user is at work in a terminal, so that the agent is not blamed for it.

An open terminal says nothing: it would make every change of the agent's uncertain, and leave the sandbox's
tripwires slack, for hours. Work begins with Enter.
"""

import asyncio
import contextlib
import os
import time
from pathlib import Path

from deskhand.features.terminal.shell import Program, Shell
from deskhand.guard.guard import Guard

LOOK_SECONDS = 0.25
# A shell may be between two programs, or running one of its own commands.
QUIET_LOOKS = 4
# Enough for `git init` or the start of a clone. Meanwhile a sandboxed command could make such a path too.
EXCUSE_SECONDS = 3


class Activity:
    def __init__(self, guard: Guard, folder: Path, shell: Shell) -> None:
        self._guard = guard
        self._folder = folder
        self._shell = shell
        self._furniture: set[Program] | None = None
        self._watch: asyncio.Task[None] | None = None
        self._excuses = contextlib.ExitStack()
        self._entered = 0.0
        self._quiet = 0
        self._is_closed = False
        self._noted = asyncio.Event()

    async def running(self) -> list[str]:
        """Leaves out what was there before the first command: the shell, and what its prompt keeps."""
        if self._furniture is None:
            return []
        programs = await asyncio.to_thread(self._shell.programs)
        return list(dict.fromkeys(name for _, name in sorted(programs - self._furniture)))

    async def begin(self) -> None:
        """Before the shell is given Enter."""
        if self._furniture is None:
            self._furniture = await asyncio.to_thread(self._shell.programs)
        if self._watch is None or self._quiet >= QUIET_LOOKS:
            self._noted = asyncio.Event()
            self._watch = asyncio.create_task(self._keep_watch(self._watch, self._noted))
        self._entered, self._quiet = time.monotonic(), 0
        await self._noted.wait()
        self._excuse()

    def _excuse(self) -> None:
        """Each excuse covers only the commands that are running, so it is renewed."""
        earlier, self._excuses = self._excuses, contextlib.ExitStack()
        with earlier:
            if time.monotonic() - self._entered < EXCUSE_SECONDS:
                self._excuses.enter_context(self._guard.sandbox.approved_work())

    async def _keep_watch(self, earlier: "asyncio.Task[None] | None", noted: asyncio.Event) -> None:
        checkpoints, name = self._guard.checkpoints, f"terminal-{os.urandom(6).hex()}"
        try:
            await asyncio.to_thread(checkpoints.writer_started, name, [self._folder])
        finally:
            noted.set()
        while self._quiet < QUIET_LOOKS and not self._is_closed:
            await asyncio.sleep(LOOK_SECONDS)
            self._excuse()
            is_busy = bool(await self.running())
            self._quiet = 0 if is_busy else self._quiet + 1
        self._excuses.close()
        await asyncio.to_thread(checkpoints.writer_ended, name)
        if earlier:
            await earlier

    async def close(self) -> None:
        self._is_closed = True
        if self._watch:
            await self._watch
