"""Container mode: each command in a fresh Docker or Podman container, on its workspace's private loopback."""

import asyncio
import contextlib
import hashlib
import json
import os
import sys
from collections import Counter
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.guard.sandbox.container_engine import LABEL, Attached, Engine
from deskhand.guard.sandbox.container_mounts import TEMP, inside, mounts
from deskhand.guard.sandbox.container_network import Network
from deskhand.guard.sandbox.kind import Kind, Launch, Running, Streams
from deskhand.protocol.safety import SandboxSettings

IDLE_SECONDS = 120
HOLDER_LIMITS = ("--memory=256m", "--pids-limit=64")


class _Command:
    def __init__(
        self, container: Attached, on_output: Callable[[bytes], None], held: contextlib.AsyncExitStack
    ) -> None:
        self._container = container
        self._held = held
        self.pid = container.client.pid
        self._reading = asyncio.create_task(self._read(on_output))
        self._ending: asyncio.Task[None] | None = None

    async def _read(self, on_output: Callable[[bytes], None]) -> None:
        while data := await self._container.output.read(2**16):
            on_output(data)

    @property
    def exit_code(self) -> int | None:
        return self._container.client.returncode

    async def wait(self) -> None:
        await self._container.client.wait()

    async def end(self) -> None:
        self._ending = self._ending or asyncio.create_task(self._end())
        await asyncio.shield(self._ending)

    async def _end(self) -> None:
        async with self._held:
            await self._container.end()
            await self._reading


def _translated(text: str) -> str:
    return inside(Path(text)) if sys.platform == "win32" and Path(text).is_absolute() else text


class Container(Kind):
    name = "container"
    shell = "bash"
    python = "python3"
    enforces_limits = True

    def __init__(self, settings: SandboxSettings, folder: Path) -> None:
        super().__init__(settings, folder)
        # Labels its containers, apart from those of other users and installations.
        self.owner = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
        self._engine: Engine | None = None
        self._networks: dict[Path, Network] = {}
        self._users: Counter[Path] = Counter()
        self._turn = asyncio.Lock()
        self._expiry: asyncio.Task[None] | None = None

    def _find(self) -> Engine:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._engine = Engine.find(self.settings.container)
        self._engine.sweep(self.owner)
        return self._engine

    def fingerprint(self) -> str:
        return repr(self._find())

    def advice(self, output: str) -> Problem | None:
        if "cannot run this" in output and self.shell in output:
            image = self.settings.container.image
            return Problem(
                f"The image {image} has no bash; choose one with bash and python3.",
                f"镜像 {image} 中没有 bash，请改用带有 bash 和 python3 的镜像。",
            )
        return None

    async def start(self, launch: Launch) -> Running:
        engine = self._engine or await asyncio.to_thread(self._find)
        settings, layout = self.settings, launch.layout
        environment = {name: _translated(value) for name, value in launch.environment.items()}
        environment["TMPDIR"] = TEMP
        async with contextlib.AsyncExitStack() as held:
            network = await held.enter_async_context(self._network(engine, layout.workspace))
            if settings.container.network == "proxy":
                port = await held.enter_async_context(network.door(await launch.gateway.serve_loopback()))
                environment |= launch.gateway.variables(port)
            binds, inodes = await asyncio.to_thread(mounts, layout, self.folder / "covers")
            options = [
                f"--label={LABEL}={self.owner}",
                f"--network=container:{network.name}",
                f"--memory={settings.memory_mb}m",
                f"--memory-swap={settings.memory_mb}m",
                f"--pids-limit={settings.processes}",
                f"--cpus={max(0.01, min(settings.container.cpus, engine.cpus)):.2f}",
                *binds,
            ]
            argv = [_translated(argument) for argument in launch.argv]
            order = {
                "argv": argv,
                "folder": inside(layout.workspace),
                "variables": environment,
                "inodes": inodes,
            }
            container = await Attached.start(
                engine, options, "container_init.py", self.folder, f"{json.dumps(order)}\n".encode()
            )
            return _Command(container, launch.on_output, held.pop_all())

    @contextlib.asynccontextmanager
    async def _network(self, engine: Engine, workspace: Path) -> AsyncIterator[Network]:
        self._users[workspace] += 1
        try:
            async with self._turn:
                network = self._networks.get(workspace)
                if network is None or not await network.answers():
                    if network:
                        await network.close()
                    options = [f"--label={LABEL}={self.owner}", "--network=none", *HOLDER_LIMITS]
                    holder = await Attached.start(engine, options, "container_relay.py", self.folder)
                    network = self._networks[workspace] = Network(holder)
            yield network
        finally:
            self._users[workspace] -= 1
            if self._expiry:
                self._expiry.cancel()
            self._expiry = asyncio.create_task(self._expire())

    async def _expire(self) -> None:
        await asyncio.sleep(IDLE_SECONDS)
        await asyncio.shield(self._close_idle())

    async def _close_idle(self) -> None:
        async with self._turn:
            idle = [workspace for workspace in self._networks if not self._users[workspace]]
            await asyncio.gather(*(self._networks.pop(workspace).close() for workspace in idle))

    async def ports(self, workspace: Path) -> list[int]:
        network = self._networks.get(workspace)
        return await network.ports() if network else []

    async def dial(self, workspace: Path, port: int) -> Streams:
        if port in await self.ports(workspace) and (network := self._networks.get(workspace)):
            return await network.dial(port)
        return await super().dial(workspace, port)

    async def close(self) -> None:
        if self._expiry:
            self._expiry.cancel()
        await self._close_idle()
