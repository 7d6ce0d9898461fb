"""One `llama-server` process, serving one model on loopback."""

import asyncio
import contextlib
import json
import logging
import os
import re
import signal
import socket
import tempfile
import threading
import time
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.base.processes import ProcessTree
from deskhand.models.providers import MANAGED, Provider

START_SECONDS = 600
IDLE_SECONDS = 600.0
# How long a request may take to arrive after its sender was given the address.
ARRIVAL_SECONDS = 2
LOG_BYTES = 16_384
# Its own defaults let its caches grow by 8 GB and more. As variables, versions without them still start.
CACHES = {"LLAMA_ARG_CACHE_RAM": "1024", "LLAMA_ARG_CTX_CHECKPOINTS": "8"}
SECRET = re.compile("KEY|TOKEN$|SECRET|PASSWORD")
FAULT = re.compile(r"error|fail|invalid|unknown|not found|cannot|unable", re.IGNORECASE)
LOG_PREFIX = re.compile(r"^[\d.]+ [A-Z] ")


class Server:
    def __init__(self, name: str, window: int) -> None:
        self.name = name
        self.window = window
        self.used = time.monotonic()
        self._key = os.urandom(24).hex()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port: int = probe.getsockname()[1]
        self.provider = Provider(
            MANAGED, f"http://127.0.0.1:{self._port}/v1", "chat", self._key, managed=True
        )
        self._log = b""
        self._tree: ProcessTree | None = None
        self._loaded = False
        self._over = threading.Event()

    @property
    def is_up(self) -> bool:
        return self._loaded and self._is_running

    @property
    def _is_running(self) -> bool:
        return self._tree is not None and self._tree.exit_code is None and not self._over.is_set()

    async def start(self, program: Path, file: Path, home: Home) -> None:
        environment = CACHES | {name: value for name, value in os.environ.items() if not SECRET.search(name)}
        try:
            # In a file, because anyone on the computer can read a command's arguments.
            with tempfile.TemporaryDirectory(prefix="llama-", dir=home.locks) as folder:
                key = Path(folder, "key")
                key.write_text(self._key)
                argv = [str(program), "--model", str(file), "--alias", self.name, "--jinja", "--slots"]
                argv += ["--host", "127.0.0.1", "--port", str(self._port), "--api-key-file", str(key)]
                argv += ["--ctx-size", str(self.window), "--parallel", "1"]
                self._tree = tree = await ProcessTree.start(
                    argv, file.parent, environment, self._note, contained=True
                )
                async with asyncio.timeout(START_SECONDS):
                    while self._is_running and not await asyncio.to_thread(self._is_healthy, silent=False):
                        await asyncio.sleep(0.05)
            if not self._is_running:
                await tree.end()
                raise self._failed(self._cause(tree.exit_code), home)
            self._loaded, self.used = True, time.monotonic()
        except OSError as error:
            raise self._failed(error.strerror or f"not ready after {START_SECONDS} s", home) from error
        finally:
            if not self._loaded:
                await self.stop()
        # A thread, because the event loop stands still while a terminal chat waits at its prompt.
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._retire_when_idle, args=(tree, loop), daemon=True).start()

    async def answers(self) -> bool:
        """Asks it, since its death may not have reached the event loop yet."""
        return self.is_up and await asyncio.to_thread(self._is_healthy, silent=True)

    async def finish(self) -> None:
        """Stop, once the replies that it is writing are done."""
        while await self.answers() and (
            time.monotonic() - self.used < ARRIVAL_SECONDS or await asyncio.to_thread(self._is_busy)
        ):
            await asyncio.sleep(0.2)
        await self.stop()

    async def stop(self) -> None:
        if self._loaded and not self._is_running and not self._over.is_set():
            self._keep_log()
        self._over.set()
        if self._tree:
            await self._tree.end()

    def _retire_when_idle(self, tree: ProcessTree, loop: asyncio.AbstractEventLoop) -> None:
        while not self._over.wait(IDLE_SECONDS / 20) and tree.exit_code is None:
            if self._is_busy():
                self.used = time.monotonic()
            elif time.monotonic() - self.used > IDLE_SECONDS:
                self._over.set()
                with contextlib.suppress(OSError):
                    os.kill(tree.pid, signal.SIGTERM)
                break
        with contextlib.suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(lambda: loop.create_task(self.stop()))

    def _is_healthy(self, *, silent: bool) -> bool:
        """`silent` is the answer to give if it gives none in time."""
        try:
            return self._get("/health") is not None
        except TimeoutError:
            return silent

    def _is_busy(self) -> bool:
        """It answers only between batches, so silence means work too."""
        try:
            return any(slot["is_processing"] for slot in json.loads(self._get("/slots") or "[]"))
        except TimeoutError:
            return True
        except (ValueError, LookupError, TypeError):
            return False

    def _get(self, path: str) -> bytes | None:
        with contextlib.closing(HTTPConnection("127.0.0.1", self._port, timeout=2)) as connection:
            try:
                connection.request("GET", path, headers={"Authorization": f"Bearer {self._key}"})
                response = connection.getresponse()
                return response.read() if response.status == 200 else None
            except (ConnectionError, HTTPException):
                return None

    def _note(self, output: bytes) -> None:
        self._log = (self._log + output)[-LOG_BYTES:]

    def _lines(self) -> list[str]:
        text = self._log.decode(errors="replace")
        return [LOG_PREFIX.sub("", line).strip() for line in text.splitlines() if line.strip()]

    def _keep_log(self) -> None:
        logging.getLogger(__name__).warning("llama-server ended:\n%s", "\n".join(self._lines()))

    def _cause(self, exit_code: int | None) -> str:
        """The first complaint is the cause; the later ones only follow from it."""
        faults = [line for line in self._lines() if FAULT.search(line)]
        if faults and (exit_code or 0) >= 0:
            return next((line for line in faults if "error" in line.lower()), faults[0])[:300]
        killed = exit_code == -9
        return "killed, probably for lack of memory" if killed else f"exit status {exit_code}"

    def _failed(self, cause: str, home: Home) -> Problem:
        self._keep_log()
        if re.search("memory|alloc", cause):
            en, zh = "close other programs or choose a smaller model", "请关闭其他程序或选择更小的模型"
        elif re.search("shared librar|GLIBC", cause):
            en, zh = (
                "install that library, or a llama.cpp built for this system",
                "请安装该库，或安装适合本系统的 llama.cpp",
            )
        elif re.search("architecture|argument", cause):
            en, zh = (
                "update it with `deskhand model pull llama.cpp`",
                "请用 `deskhand model pull llama.cpp` 更新",
            )
        else:
            en, zh = f"pull the model again, or see {home.log}", f"请重新下载该模型，或查看 {home.log}"
        return Problem(
            f"llama.cpp could not start {self.name} ({cause}); {en}.",
            f"llama.cpp 无法启动 {self.name}（{cause}），{zh}。",
        )
