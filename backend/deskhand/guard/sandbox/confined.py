"""A command that is running in the sandbox, with its proxy and the watch that is kept on it."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence

from deskhand.guard.egress.admission import Admission
from deskhand.guard.egress.proxy import Proxy
from deskhand.guard.sandbox import hints
from deskhand.guard.sandbox.kind import Kind, Launch, Running
from deskhand.guard.sandbox.layout import Layout
from deskhand.guard.sandbox.tripwires import Tripwires
from deskhand.protocol.changes import Uncovered

WATCH_SECONDS = 0.1, 1.0
# The watch rests this many times as long as a look took, which holds it to 2% of a core.
REST = 50
TAIL_BYTES = 16_000


class Confined:
    """`breach` completes "It was ended for", if the sandbox stepped in."""

    _running: Running
    _watch: asyncio.Task[None]

    def __init__(self, kind: Kind, layout: Layout, admission: Admission, tripwires: Tripwires | None) -> None:
        self.breach: str | None = None
        self.tail = b""
        self._kind = kind
        self._layout = layout
        self._admission = admission
        self._proxy = Proxy(admission)
        self._tripwires = tripwires
        self._over = asyncio.Event()

    async def start(
        self, argv: Sequence[str], environment: Mapping[str, str], on_output: Callable[[bytes], None]
    ) -> None:
        def take(data: bytes) -> None:
            self.tail = (self.tail + data[-TAIL_BYTES:])[-TAIL_BYTES:]
            on_output(data)

        try:
            self._running = await self._kind.start(Launch(argv, self._layout, environment, self._proxy, take))
        except BaseException:
            await self._proxy.close()
            raise
        self.pid = self._running.pid
        self._watch = asyncio.create_task(self._keep_watch())

    @property
    def exit_code(self) -> int | None:
        return self._running.exit_code

    async def wait(self) -> None:
        await self._running.wait()

    async def end(self) -> None:
        self._over.set()
        await asyncio.shield(self._watch)

    def when_ended(self, callback: Callable[[], None]) -> None:
        self._watch.add_done_callback(lambda _: callback())

    @contextlib.contextmanager
    def excused(self) -> Iterator[None]:
        if self._tripwires is None:
            yield
            return
        self._tripwires.excuses += 1
        try:
            yield
        finally:
            self._spring()
            self._tripwires.excuses -= 1

    async def hints(self, unprotected: Sequence[Uncovered], *, failed: bool) -> list[str]:
        found = hints.refusals(self._admission.refused)
        if failed:
            output = self.tail.decode(errors="replace")
            found += await asyncio.to_thread(hints.explain, output, self._layout, unprotected)
        return found

    async def _keep_watch(self) -> None:
        shortest, longest = WATCH_SECONDS
        rest = shortest
        try:
            while self.breach is None:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._over.wait(), rest)
                    break
                rest = min(longest, max(shortest, REST * await asyncio.to_thread(self._look)))
        finally:
            await self._running.end()
            await self._proxy.close()
            self._spring()

    def _look(self) -> float:
        """Returns the processor time that it took."""
        from deskhand.guard.sandbox.limits import exceeded

        started = time.thread_time()
        if not self._kind.enforces_limits:
            self.breach = exceeded(self.pid, self._kind.settings) or self.breach
        self._spring()
        return time.thread_time() - started

    def _spring(self) -> None:
        found = self._tripwires.spring() if self._tripwires else []
        if moved := [f"{path}, now renamed to {aside.name}" for path, aside in found if aside != path]:
            needs = "unconfined=true, or for a repository git_init"
            self.breach = f"making a protected path ({'; '.join(moved)}), which needs {needs}"
        elif found:
            self.breach = f"being able to change the new {found[0][0]}; start it again"
