"""Commands that go on after their call has returned."""

import asyncio
import codecs
import os
from collections.abc import Callable
from pathlib import Path

from deskhand.agent.tool import ToolError
from deskhand.features.shell.execution import OUTPUT_MB, Execution

RUNNING_AT_MOST = 20


class Job:
    """Its output goes to a file, from which each poll reads what is new."""

    def __init__(self, command: str, execution: Execution, files: Path) -> None:
        self.id = f"job-{os.urandom(3).hex()}"
        self.command = command
        self.execution = execution
        self.path = files / f"{self.id}.txt"
        self.ending: str | None = None
        self.exit_code: int | None = None
        self._read = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._end_now = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def start(self, on_end: Callable[[], None]) -> None:
        """`on_end` is called when nothing of it is left, also if it could not start."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        file = self.path.open("wb", buffering=0)

        def write(data: bytes) -> None:
            if file.closed or file.tell() > OUTPUT_MB * 2**20:
                self._end(f"was ended for writing over {OUTPUT_MB} MB")
            else:
                file.write(data)

        async def watch() -> None:
            exited = asyncio.create_task(tree.wait())
            exited.add_done_callback(lambda _: self._end_now.set())
            await self._end_now.wait()
            code = tree.exit_code
            try:
                await tree.end()
            finally:
                if breach := self.execution.breach:
                    self.ending = f"was ended for {breach}"
                elif self.ending is None:
                    self.ending, self.exit_code = f"exited with code {code}", code
                file.close()
                on_end()

        try:
            tree = await self.execution.start(write)
        except BaseException:
            file.close()
            on_end()
            raise
        self._task = asyncio.create_task(watch())

    def _end(self, how: str) -> None:
        self.ending = self.ending or how
        self._end_now.set()

    async def wait(self, seconds: float | None) -> None:
        if self._task:
            await asyncio.wait([self._task], timeout=seconds)

    async def first_look(self, seconds: float) -> None:
        """Goes on for as long as the user is being asked about a host that the job wants."""
        assert self._task
        elapsed = asyncio.create_task(self.execution.clock.elapse(seconds))
        try:
            await asyncio.wait([self._task, elapsed], return_when=asyncio.FIRST_COMPLETED)
        finally:
            elapsed.cancel()

    async def stop(self) -> None:
        self._end("was stopped")
        await self.wait(None)

    @property
    def status(self) -> str:
        return f"{self.id} {self.ending or 'is running'}"

    def news(self, at_most: int) -> str:
        with self.path.open("rb") as file:
            skipped = max(0, file.seek(0, os.SEEK_END) - self._read - at_most)
            file.seek(self._read + skipped)
            text = self._decoder.decode(file.read(at_most))
            self._read = file.tell()
        return f"[… {skipped:,} bytes left out; the whole is in {self.path} …]\n{text}" if skipped else text


class Jobs:
    def __init__(self) -> None:
        self._by_conversation: dict[str, dict[str, Job]] = {}

    def of(self, conversation: str) -> list[Job]:
        return list(self._by_conversation.get(conversation, {}).values())

    def check_room(self, conversation: str) -> None:
        if sum(job.ending is None for job in self.of(conversation)) >= RUNNING_AT_MOST:
            raise ToolError(f"{RUNNING_AT_MOST} jobs are running already. End some with job_stop.")

    def add(self, conversation: str, job: Job) -> None:
        self._by_conversation.setdefault(conversation, {})[job.id] = job

    def get(self, conversation: str, id: str) -> Job:
        if job := self._by_conversation.get(conversation, {}).get(id):
            return job
        known = ", ".join(job.id for job in self.of(conversation)) or "none"
        raise ToolError(f"There is no job {id!r} (jobs: {known}). Jobs end when Deskhand exits.")

    async def stop(self, conversation: str) -> None:
        await asyncio.gather(*(job.stop() for job in self.of(conversation)))

    async def close(self) -> None:
        await asyncio.gather(*map(self.stop, self._by_conversation))
