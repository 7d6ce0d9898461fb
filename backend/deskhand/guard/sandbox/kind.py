"""What each kind of sandbox implements. The service does for all of them what they have in common."""

import asyncio
import socket
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Protocol

from deskhand.base.problems import Problem
from deskhand.guard.sandbox.layout import Layout
from deskhand.protocol.safety import SandboxSettings

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Gateway(Protocol):
    """One command's own way out: an HTTP proxy that wants that command's credential. It ends with it."""

    async def serve(self, listener: socket.socket) -> None:
        """Take over a listening socket, such as one made inside a network namespace."""

    async def serve_unix(self, path: Path) -> None: ...

    async def serve_loopback(self) -> int:
        """Listen on a free port of the host's 127.0.0.1, and return it."""

    def variables(self, port: int, host: str = "127.0.0.1") -> dict[str, str]:
        """`HTTP_PROXY` and its relatives, for a command that finds the proxy at this address."""


class Running(Protocol):
    """A command and all that it started, which also end if Deskhand dies. A `ProcessTree` is one."""

    pid: int

    @property
    def exit_code(self) -> int | None: ...

    async def wait(self) -> None: ...

    async def end(self) -> None: ...


@dataclass(frozen=True)
class Launch:
    """Run `argv` in `layout.workspace`, without input. `environment` lacks only the gateway's variables."""

    argv: Sequence[str]
    layout: Layout
    environment: Mapping[str, str]
    gateway: Gateway
    on_output: Callable[[bytes], None]


class Kind(ABC):
    """Made anew when the settings change. `folder` is its own, in Deskhand's home, and may not exist yet."""

    name: ClassVar[str]
    # The shell and the Python inside, where they are not the host's. The environment then has no PATH.
    shell: ClassVar[str | None] = None
    python: ClassVar[str | None] = None
    # Otherwise the service watches the descendants of `Running.pid`, and ends those that exceed the limits.
    enforces_limits: ClassVar[bool] = False
    # Otherwise the service sets aside what appears at a protected path that did not exist.
    guards_absent_paths: ClassVar[bool] = False

    def __init__(self, settings: SandboxSettings, folder: Path) -> None:
        self.settings = settings
        self.folder = folder

    @abstractmethod
    def fingerprint(self) -> str:
        """Whatever of this kind's could change the self-test's outcome; a pass is kept until it changes.

        Called on a thread. Raises a Problem, with the fix, if something that it needs is missing.
        """

    @abstractmethod
    async def start(self, launch: Launch) -> Running:
        """Raises a Problem or an OSError rather than run a command with less confinement."""

    def advice(self, output: str) -> Problem | None:
        """The cause and the fix, if this output of a failed self-test shows them."""
        return None

    async def ports(self, workspace: Path) -> list[int]:
        """Those on which the workspace's commands are listening."""
        return []

    async def dial(self, workspace: Path, port: int) -> Streams:
        """Connect to one of `ports`, and to nothing else on the host."""
        raise ConnectionRefusedError(f"no command is listening on port {port}")

    async def close(self) -> None:  # noqa: B027 (not every kind holds something)
        """Its commands have ended."""
