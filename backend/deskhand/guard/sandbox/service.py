"""The sandbox of one user's commands."""

import asyncio
import contextlib
import hashlib
import os
import platform
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from deskhand import __version__
from deskhand.base.account import Account
from deskhand.base.files import write_atomically
from deskhand.base.problems import Problem
from deskhand.guard.egress.admission import Admission
from deskhand.guard.egress.indexes import Indexes
from deskhand.guard.reach import Reach
from deskhand.guard.sandbox.confined import Confined
from deskhand.guard.sandbox.doorway import Doorway
from deskhand.guard.sandbox.kind import Kind, Streams
from deskhand.guard.sandbox.quarters import Quarters
from deskhand.guard.sandbox.selftest import self_test
from deskhand.guard.sandbox.toolchains import find_toolchains, search_folders
from deskhand.guard.sandbox.tripwires import Tripwires
from deskhand.protocol.safety import LocalServer, SandboxSettings, SandboxStatus, Toolchain


def _kind_for(settings: SandboxSettings) -> type[Kind]:
    if settings.kind == "container":
        from deskhand.guard.sandbox.container import Container

        return Container
    if sys.platform == "darwin":
        from deskhand.guard.sandbox.seatbelt import Seatbelt

        return Seatbelt
    if sys.platform == "win32":
        from deskhand.guard.sandbox.windows import WindowsSandbox

        return WindowsSandbox
    from deskhand.guard.sandbox.bubblewrap import Bubblewrap

    return Bubblewrap


class Sandbox:
    def __init__(self, account: Account) -> None:
        self._account = account
        self._private = account.installation.home.path
        self._folder = account.folder / "sandbox"
        self._passed = self._folder / "passed"
        self._indexes = Indexes(self._folder / "indexes.json")
        self._doorway = Doorway(self.dial)
        # The last is in use. Those that earlier settings made may still have jobs.
        self._kinds: list[Kind] = []
        self._verdict: tuple[Kind, Problem | None] | None = None
        self._testing = asyncio.Lock()
        self._quarters: dict[Path, Quarters] = {}
        self._running: set[Confined] = set()

    @property
    def kind(self) -> Kind:
        settings = self._account.installation.settings.read().sandbox
        if not self._kinds or self._kinds[-1].settings != settings:
            chosen = _kind_for(settings)
            self._kinds.append(chosen(settings, self._folder / chosen.name))
        return self._kinds[-1]

    async def problem(self, *, again: bool = False) -> Problem | None:
        """Why commands cannot be confined here. None once the self-test has passed."""
        async with self._testing:
            kind = self.kind
            if again or self._verdict is None or self._verdict[0] is not kind:
                try:
                    await self._test(kind, again=again)
                    self._verdict = kind, None
                except Problem as problem:
                    self._doubt()
                    self._verdict = kind, problem
            return self._verdict[1]

    async def status(self, *, again: bool = False) -> SandboxStatus:
        problem, kind = await self.problem(again=again), self.kind
        found = await asyncio.to_thread(lambda: find_toolchains(os.environ, search_folders(os.environ)))
        named, hidden = [(each.name, str(each.paths[0])) for each in found], kind.settings.hidden_toolchains
        return SandboxStatus(
            name=kind.name,
            works=problem is None,
            problem=problem.words if problem else None,
            toolchains=[Toolchain(name=name, path=path, enabled=path not in hidden) for name, path in named],
        )

    async def start(
        self,
        argv: Sequence[str],
        reach: Reach,
        environment: Mapping[str, str],
        variables: Mapping[str, str],
        on_output: Callable[[bytes], None],
    ) -> Confined:
        """Of the user's `environment` only what is known to be harmless gets in; all of `variables` do."""
        if problem := await self.problem():
            raise problem
        kind, path = self.kind, reach.workspace.path
        if path not in self._quarters:
            self._quarters[path] = Quarters(self._folder / "workspaces", path, self._private)
        try:
            command = await self._start(
                kind, self._quarters[path], argv, reach, environment, variables, on_output
            )
        except OSError as error:
            self._doubt()
            raise kind.advice(str(error)) or Problem(
                f"The sandbox did not start ({error}), so the command was not run; see `deskhand doctor`.",
                f"沙箱未能启动（{error}），命令没有运行，请查看 `deskhand doctor`。",
            ) from error

        def check() -> None:
            if command.exit_code and kind.advice(command.tail.decode(errors="replace")):
                self._doubt()

        command.when_ended(check)
        return command

    @contextlib.contextmanager
    def approved_work(self) -> Iterator[None]:
        """Around what may make a protected path, such as `.git`, so that no running job is blamed for it."""
        with contextlib.ExitStack() as excuses:
            for command in self._running:
                excuses.enter_context(command.excused())
            yield

    async def servers(self, workspace: Path) -> list[LocalServer]:
        ports = sorted({port for kind in self._kinds for port in await kind.ports(workspace)})
        return [LocalServer(port=port, url=await self._doorway.url(workspace, port)) for port in ports]

    async def dial(self, workspace: Path, port: int) -> Streams:
        """Connect to a server in the workspace's private network. Raises an OSError if there is none."""
        for kind in reversed(self._kinds):
            with contextlib.suppress(OSError):
                return await kind.dial(workspace, port)
        raise ConnectionRefusedError(f"no command is listening on port {port}")

    async def close(self) -> None:
        await self._doorway.close()
        await asyncio.gather(*(command.end() for command in self._running), return_exceptions=True)
        while self._kinds:
            await self._kinds.pop().close()

    def _doubt(self) -> None:
        """The next command tests the sandbox again."""
        self._verdict = None
        self._passed.unlink(missing_ok=True)

    async def _start(
        self,
        kind: Kind,
        quarters: Quarters,
        argv: Sequence[str],
        reach: Reach,
        environment: Mapping[str, str],
        variables: Mapping[str, str],
        on_output: Callable[[bytes], None],
    ) -> Confined:
        def prepare() -> tuple[Confined, dict[str, str]]:
            tripwires = None if kind.guards_absent_paths else Tripwires(reach)
            hidden = kind.settings.hidden_toolchains
            layout, inside = quarters.prepare(reach, environment, hidden, native=kind.shell is None)
            admission = Admission(reach, environment, self._indexes, fake_ip=kind.settings.fake_ip_dns)
            return Confined(kind, layout, admission, tripwires), inside

        command, inside = await asyncio.to_thread(prepare)
        await command.start(argv, {**inside, **variables}, on_output)
        self._running.add(command)
        command.when_ended(lambda: self._running.discard(command))
        return command

    async def _test(self, kind: Kind, *, again: bool) -> None:
        ours = __version__, sys.executable, platform.release(), kind.name, kind.settings.model_dump_json()
        facts = repr([*ours, await asyncio.to_thread(kind.fingerprint)])
        fingerprint = hashlib.sha256(facts.encode(errors="replace")).hexdigest().encode()
        with contextlib.suppress(OSError):
            if not again and self._passed.read_bytes() == fingerprint:
                return
        self._folder.mkdir(parents=True, exist_ok=True)
        # A kind of its own, so that closing it leaves nothing of the test running.
        trial = type(kind)(kind.settings, kind.folder)
        with tempfile.TemporaryDirectory(
            dir=self._folder, prefix="test-", ignore_cleanup_errors=True
        ) as scratch:
            quarters = Quarters(Path(scratch), Path(scratch), self._private)

            async def run(argv: Sequence[str], reach: Reach) -> str:
                output = bytearray()
                command = await self._start(trial, quarters, argv, reach, os.environ, {}, output.extend)
                try:
                    await command.wait()
                finally:
                    await command.end()
                return output.decode(errors="replace")

            try:
                await self_test(trial, Path(scratch), self._private, run)
            finally:
                await trial.close()
        write_atomically(self._passed, fingerprint)
