"""Running a program for one call, in the sandbox or outside it."""

import asyncio
import codecs
import contextlib
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from deskhand.agent.tool import Result, ToolContext
from deskhand.base.processes import ProcessTree
from deskhand.features.shell.clock import Clock
from deskhand.features.shell.programs import command_environment, command_variables
from deskhand.protocol.effects import Command

if TYPE_CHECKING:
    from deskhand.guard.sandbox.confined import Confined

OUTPUT_MB = 256
TAIL_BYTES = 16_000


class Execution:
    def __init__(self, context: ToolContext, argv: Sequence[str], command: Command) -> None:
        self.clock = Clock()
        self._context = context
        self._argv = argv
        self._command = command
        self._confined: Confined | None = None
        self._tail = b""
        self._printed = 0.0

    async def start(self, on_output: Callable[[bytes], None]) -> "ProcessTree | Confined":
        def take(data: bytes) -> None:
            self._tail, self._printed = (self._tail + data[-TAIL_BYTES:])[-TAIL_BYTES:], time.monotonic()
            on_output(data)

        context, folder = self._context, self._context.workspace.path
        if context.reach is None:
            environment = command_environment(context.environment, folder)
            return await ProcessTree.start(self._argv, folder, environment, take)
        reach, variables = self.clock.pausing(context.reach), command_variables(folder)
        sandbox = context.guard.sandbox
        self._confined = await sandbox.start(self._argv, reach, context.environment, variables, take)
        return self._confined

    @property
    def is_confined(self) -> bool:
        return self._confined is not None

    @property
    def breach(self) -> str | None:
        return self._confined.breach if self._confined else None

    async def advice(self, code: int | None, *, failed: bool) -> str:
        """A block by the sandbox looks like many an ordinary error, so its hints go alone."""
        if (hints := await self._hints(failed=failed)) or not code:
            return hints
        return await asyncio.to_thread(self._diagnose, code)

    def _diagnose(self, code: int) -> str:
        from deskhand.features.shell.diagnosis.failure import Failure
        from deskhand.features.shell.diagnosis.rules import diagnose

        found = diagnose(Failure(self._context, self._command, self._tail, code))
        return f"\n[Diagnosis: {found}]" if found else ""

    async def _ports(self) -> set[int]:
        """Those of all the workspace's commands."""
        context = self._context
        return set(await context.guard.sandbox.kind.ports(context.workspace.path) if self._confined else ())

    async def _end_overdue(self, tree: "ProcessTree | Confined", timeout: float) -> str:
        """Looks at what it is doing before it is ended, and gives the likely cause."""
        silence, ports = time.monotonic() - self._printed, await self._ports()
        from deskhand.features.shell.diagnosis.timeouts import Activity, likely_cause, observe

        # A container's processes are not ours to see.
        if self._confined and self._context.guard.sandbox.kind.shell:
            activity = Activity()
        else:
            activity = await asyncio.to_thread(observe, tree.pid, sockets=not self._confined)
        await tree.end()
        activity.ports |= ports - await self._ports()
        return likely_cause(self._command.text, self._tail, activity, silence, timeout)

    async def _hints(self, *, failed: bool) -> str:
        if self._confined is None:
            return ""
        from deskhand.guard.sandbox.hints import advise, may_show_block

        # A pipe or a later command hides the exit code of the one that was blocked.
        suspect = failed or may_show_block(self._confined.tail)
        found = await self._confined.hints(self._context.unprotected, failed=suspect)
        return "".join(f"\n[Sandbox: {hint}]" for hint in advise(found, self._context.policy, failed=failed))

    async def finish(self, timeout: float) -> Result:
        """Run it in the foreground."""
        output, decoder = self._context.output, codecs.getincrementaldecoder("utf-8")("replace")
        flooded = asyncio.Event()

        def on_output(data: bytes) -> None:
            if output.length <= OUTPUT_MB * 2**20:
                output.write(decoder.decode(data))
            else:
                flooded.set()

        with contextlib.ExitStack() as cleanup:
            if self._context.reach is None:
                cleanup.enter_context(self._context.guard.sandbox.approved_work())
            tree = await self.start(on_output)
            endings = [
                asyncio.create_task(e) for e in (tree.wait(), flooded.wait(), self.clock.elapse(timeout))
            ]
            for task in endings:
                cleanup.callback(task.cancel)
            try:
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
                code = tree.exit_code
                overdue = code is None and not flooded.is_set()
                cause = await self._end_overdue(tree, timeout) if overdue else ""
            finally:
                await tree.end()
        if self.breach:
            code, ending = None, f"[Ended for {self.breach}.]"
        elif flooded.is_set():
            ending = f"[Ended for writing over {OUTPUT_MB} MB of output.]"
        elif code is None:
            ending = f"[Timed out after {timeout:g} s, and was ended. {cause}]"
        else:
            ending = f"[exit code {code}]" if code or not output.length else ""
        failed = code != 0 or flooded.is_set()
        ending = (ending + await self.advice(code, failed=failed)).lstrip()
        previews = [self._command.model_copy(update={"exit_code": code})]
        return Result(decoder.decode(b"", final=True) + ending, failed=failed, previews=previews)
