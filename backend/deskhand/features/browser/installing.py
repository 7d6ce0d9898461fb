"""Downloading Chromium with Playwright's own installer."""

import asyncio
import contextlib
import logging
import re
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from deskhand.base.home import Home
from deskhand.base.logs import as_problem
from deskhand.base.problems import Problem
from deskhand.base.processes import ProcessTree
from deskhand.features.browser.installed import browsers, downloads
from deskhand.protocol.browser import BrowserDownload

PROGRESS = re.compile(r"(\d+)% of ([\d.]+ MiB)")


def _installer() -> list[str]:
    from playwright._impl._driver import compute_driver_executable

    return [*compute_driver_executable(), "install", "--no-shell", "chromium"]


def _failure(output: str) -> Problem:
    if "ENOSPC" in output:
        return Problem(
            "The disk is too full for Chromium; free 1 GB and try again.",
            "磁盘空间不足，无法安装 Chromium，请腾出 1 GB 后重试。",
        )
    return Problem(
        "Chromium could not be downloaded; check the network, name a mirror in PLAYWRIGHT_DOWNLOAD_HOST, "
        "or install Chrome or Edge.",
        "无法下载 Chromium，请检查网络，或用 PLAYWRIGHT_DOWNLOAD_HOST 指定镜像，也可以安装 Chrome 或 Edge。",
    )


class Installer:
    """One download at a time. `shown` is None when there is none, and after one that worked."""

    def __init__(self) -> None:
        self.shown: BrowserDownload | None = None
        self._task: asyncio.Task[None] | None = None

    def begin(self, home: Home, environment: Mapping[str, str]) -> None:
        if self._task is None or self._task.done():
            self.shown = BrowserDownload()
            self._task = asyncio.create_task(self._install(home, environment, self.shown))

    async def wait(self, seconds: float) -> None:
        if self._task:
            await asyncio.wait([self._task], timeout=seconds)

    async def _install(self, home: Home, environment: Mapping[str, str], shown: BrowserDownload) -> None:
        try:
            output = await self._run(downloads(home), environment, shown)
            # The installer goes on to a video encoder, whose failure does not matter.
            if not any(found.source == "downloaded" for found in browsers(home)):
                logging.getLogger(__name__).warning("Chromium's download failed: %s", output[-1000:])
                raise _failure(output)
            self.shown = None
        except Exception as error:
            shown.problem = as_problem(error, home).words

    async def _run(self, folder: Path, environment: Mapping[str, str], shown: BrowserDownload) -> str:
        output = bytearray()

        def take(data: bytes) -> None:
            output.extend(data)
            ours = output.decode(errors="replace").partition(" downloaded to ")[0]
            for percent, size in PROGRESS.findall(ours)[-1:]:
                shown.percent, shown.size = int(percent), size

        argv = await asyncio.to_thread(_installer)
        folder.mkdir(parents=True, exist_ok=True)
        # An installer that is ended leaves its archive behind, and its lock.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            places = {"PLAYWRIGHT_BROWSERS_PATH": str(folder), "TMPDIR": scratch, "TEMP": scratch}
            process = await ProcessTree.start(argv, folder, {**environment, **places}, take)
            try:
                await process.wait()
            finally:
                was_running = process.exit_code is None
                await process.end()
                if was_running:
                    shutil.rmtree(folder / "__dirlock", ignore_errors=True)
        return output.decode(errors="replace")

    async def stop(self, conversation: str) -> None:
        """The download belongs to no conversation."""

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await self._task
        self.shown = None
