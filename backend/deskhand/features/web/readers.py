"""The worker processes that turn responses into text, so that no page can stall or crash the backend."""

import asyncio
import contextlib
import json
import os
import subprocess

from deskhand.base import bundle
from deskhand.base.pages.document import MOST_CHARACTERS, Document, Unreadable
from deskhand.base.processes import end_with_us

WORKERS_AT_MOST = 4
READ_SECONDS = 30
IDLE_SECONDS = 60
# It parses strangers' files, so it is given no keys.
VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "TMPDIR", "TEMP")


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [bundle.python(), "-I", "-m", "deskhand.base.pages.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: os.environ[name] for name in VARIABLES if name in os.environ},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.kill = end_with_us(self._process.pid)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def read(self, job: dict[str, object], data: bytes) -> Document:
        """Blocks until it has answered, or is dead."""
        given, taken = self._process.stdin, self._process.stdout
        assert given
        assert taken
        try:
            given.writelines([json.dumps({**job, "size": len(data)}).encode(), b"\n", data])
            given.flush()
            answer = json.loads(taken.readline(8 * MOST_CHARACTERS))
        except (OSError, ValueError):
            raise ChildProcessError from None
        if "unreadable" in answer:
            raise Unreadable(answer["unreadable"])
        return Document(**answer)

    def reap(self) -> None:
        with contextlib.suppress(OSError), self._process:
            pass


class Readers:
    """One worker is kept for a while after its job. More are started while it is busy."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(WORKERS_AT_MOST)
        self._idle: tuple[_Worker, asyncio.TimerHandle] | None = None

    def warm(self) -> None:
        """Lets a worker start while the page is still on its way."""
        self._keep(self._take())

    async def read(self, data: bytes, content_type: str, url: str, *, whole: bool = False) -> Document:
        async with self._turns:
            worker, is_sound = self._take(), False
            job: dict[str, object] = {"content_type": content_type, "url": url, "whole": whole}
            try:
                document = await asyncio.wait_for(asyncio.to_thread(worker.read, job, data), READ_SECONDS)
                is_sound = True
                return document
            except TimeoutError:
                raise Unreadable(f"Reading it took more than {READ_SECONDS} s.") from None
            except ChildProcessError:
                raise Unreadable("It is too large or too broken to be read.") from None
            finally:
                (self._keep if is_sound else self._end)(worker)

    def _take(self) -> _Worker:
        if worker := self._release():
            if worker.is_alive:
                return worker
            self._end(worker)
        return _Worker()

    def _keep(self, worker: _Worker) -> None:
        self._retire()
        self._idle = worker, asyncio.get_running_loop().call_later(IDLE_SECONDS, self._retire)

    def _release(self) -> _Worker | None:
        if self._idle is None:
            return None
        (worker, timer), self._idle = self._idle, None
        timer.cancel()
        return worker

    def _retire(self) -> None:
        if worker := self._release():
            self._end(worker)

    def _end(self, worker: _Worker) -> None:
        worker.kill()
        asyncio.get_running_loop().run_in_executor(None, worker.reap)

    async def stop(self, conversation: str) -> None:
        """Stop cancels the call, which ends its worker."""

    async def close(self) -> None:
        self._retire()
