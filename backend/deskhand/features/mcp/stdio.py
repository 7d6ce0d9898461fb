"""A server as a child process. The SDK's own transport cannot tie one to Deskhand's life."""

import asyncio
import contextlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Mapping
from pathlib import Path
from typing import Any, cast

import anyio
from mcp.client.stdio import DEFAULT_INHERITED_ENV_VARS
from mcp.shared.message import SessionMessage
from mcp_types import jsonrpc_message_adapter

from deskhand.base.problems import Problem
from deskhand.base.processes import end_with_us
from deskhand.features.mcp.configuration import Server
from deskhand.guard.sandbox.environment import CERTIFICATES, NATIVE, PLAIN
from deskhand.protocol.mcp import McpDefinition

LONGEST_MESSAGE = 64 * 2**20
GRACE_SECONDS = 0.5
FLOOD_BYTES = 2**13
LOG_BYTES_A_SECOND = 2**19
MARK = "DESKHAND_MCP_SERVER"
USUAL = re.compile(r"(?i)(https?|all|no)_proxy|te?mp(dir)?|(wayland_)?display|xauthority|xdg_\w+|docker_host")
# Ends the descendants that left the process group, such as a browser, once its input closes.
SWEEPER = "read -r mark || exit; read -r _; " + (
    'for file in $(grep -lsaF "$mark" /proc/[0-9]*/environ); do '
    'pid=${file#/proc/}; kill -s KILL "${pid%/*}"; done'
    if sys.platform == "linux"
    else "ps -Eaxww -o pid=,command= | while read -r pid rest; do "
    'case $rest in *"$mark"*) kill -s KILL "$pid";; esac; done'
)
ASSIGNMENT = re.compile(r"""(?m)^[ \t]*(?:export +)?(\w+) *= *(?:"(.*)"|'(.*)'|(.*?))(?: +#.*)?[ \t]*$""")


def _minimal(given: Mapping[str, str]) -> dict[str, str]:
    shapes = (PLAIN, NATIVE, CERTIFICATES, USUAL)
    return {
        name: value
        for name, value in given.items()
        if name in DEFAULT_INHERITED_ENV_VARS or any(shape.fullmatch(name) for shape in shapes)
    }


def _prepared(server: Server, definition: McpDefinition) -> tuple[list[str], Path, dict[str, str]]:
    """The user's own servers start at home, where no workspace can stand in for their programs."""
    base = server.folder if server.brought and server.folder else Path.home()
    folder, environment = base / os.path.expanduser(definition.cwd), _minimal(server.scope.environment)
    if definition.env_file:
        text = (base / os.path.expanduser(definition.env_file)).read_text("utf-8-sig", "replace")
        environment |= {name: "".join(value) for name, *value in ASSIGNMENT.findall(text)}
    environment |= definition.env

    def find(program: str) -> str | None:
        program = os.path.expanduser(program)
        where = str(folder / program) if os.path.dirname(program) else program
        return shutil.which(where, path=environment.get("PATH", os.defpath))

    words = [definition.command]
    if not find(definition.command):  # Cursor takes a whole command line here
        with contextlib.suppress(ValueError):
            words = shlex.split(definition.command, posix=sys.platform != "win32") or words
    if not (program := find(words[0])):
        raise Problem(
            f"The MCP server {server.name} needs the program {words[0]}; install it, or give its full path.",
            f"MCP 服务器 {server.name} 需要程序 {words[0]}，请先安装，或填写它的完整路径。",
        )
    return [program, *words[1:], *definition.args], folder, environment


@contextlib.asynccontextmanager
async def _swept() -> AsyncIterator[dict[str, str]]:
    """Gives the variable that marks a process. On Windows nothing leaves its job."""
    if sys.platform == "win32":
        yield {}
        return
    mark = os.urandom(12).hex()
    sweeper = await asyncio.create_subprocess_exec(
        *("/bin/sh", "-c", SWEEPER),
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env={"PATH": os.environ.get("PATH", os.defpath)},
        start_new_session=True,
    )
    assert sweeper.stdin
    try:
        sweeper.stdin.write(f"{MARK}={mark}\n".encode())
        yield {MARK: mark}
    finally:
        sweeper.stdin.close()
        await sweeper.wait()


class _Pipes(asyncio.SubprocessProtocol):
    """What is not a message, on either output, is for the log."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self.writer, self.messages = anyio.create_memory_object_stream[SessionMessage | Exception](
            float("inf")
        )
        self.exited = asyncio.Event()
        self.drained = asyncio.Event()
        self._say = say
        self._rests = {1: bytearray(), 2: bytearray()}

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process = cast(asyncio.SubprocessTransport, transport)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        rest = self._rests[fd]
        rest += data
        if b"\n" in data:
            lines, _, self._rests[fd] = rest.rpartition(b"\n")
            if len(said := self._take(fd, lines.decode(errors="replace"))) > FLOOD_BYTES:
                self._pause(fd, min(len(said) / LOG_BYTES_A_SECOND, GRACE_SECONDS / 2))
        elif len(rest) > LONGEST_MESSAGE:
            rest.clear()
            self._say(f"A message was longer than {LONGEST_MESSAGE // 2**20} MB.")
            self.writer.close()

    def _pause(self, fd: int, seconds: float) -> None:
        """A flood would otherwise take the event loop from every conversation."""
        pipe = cast(asyncio.ReadTransport, self._process.get_pipe_transport(fd))
        pipe.pause_reading()
        asyncio.get_running_loop().call_later(seconds, pipe.resume_reading)

    def _take(self, fd: int, text: str) -> str:
        """Gives what went to the log."""
        if fd == 1 and "{" in text:
            text = "\n".join(line for line in text.split("\n") if not self._delivered(line))
        if text:
            self._say(text)
        return text

    def _delivered(self, line: str) -> bool:
        if line.lstrip().startswith("{"):
            with contextlib.suppress(ValueError, anyio.ClosedResourceError, anyio.BrokenResourceError):
                message = jsonrpc_message_adapter.validate_json(line, by_name=False)
                self.writer.send_nowait(SessionMessage(message))
                return True
        return False

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if rest := self._rests.get(fd):
            self._take(fd, rest.decode(errors="replace"))
        if fd == 1:
            self.drained.set()

    def process_exited(self) -> None:
        self.exited.set()


async def _briefly(event: asyncio.Event) -> None:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), GRACE_SECONDS)


@contextlib.asynccontextmanager
async def transport(
    server: Server, definition: McpDefinition, say: Callable[[str], None], on_exit: Callable[[], None]
) -> AsyncIterator[tuple[Any, Any]]:
    argv, folder, environment = await asyncio.to_thread(_prepared, server, definition)
    async with _swept() as mark:
        process, pipes = await asyncio.get_running_loop().subprocess_exec(
            lambda: _Pipes(say),
            *argv,
            cwd=folder,
            env=environment | mark,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        kill = end_with_us(process.get_pid())
        stdin: Any = process.get_pipe_transport(0)
        outgoing, waiting = anyio.create_memory_object_stream[SessionMessage](0)

        async def send() -> None:
            async for one in waiting:
                stdin.write(one.message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n")

        async def watch() -> None:
            await pipes.exited.wait()
            await _briefly(pipes.drained)  # a child of its own may hold the output open
            say(f"The server exited with code {process.get_returncode()}.")
            pipes.writer.close()
            on_exit()

        tasks = [asyncio.create_task(send()), asyncio.create_task(watch())]
        try:
            yield pipes.messages, outgoing
        finally:
            for task in tasks:
                task.cancel()
            try:
                stdin.close()
                await _briefly(pipes.exited)
            finally:
                kill()
                for stream in (outgoing, waiting, pipes.messages, pipes.writer):
                    stream.close()
                await _briefly(pipes.exited)
                process.close()
