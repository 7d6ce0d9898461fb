"""One running browser, with the user's Deskhand profile."""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deskhand.agent.offers import Scope
from deskhand.base.files import write_atomically
from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Problem
from deskhand.features.browser.failure import Error
from deskhand.features.browser.installed import executable
from deskhand.features.browser.traffic import Traffic

if TYPE_CHECKING:
    from playwright.async_api import Browser, BrowserContext, CDPSession, Playwright, ViewportSize

VIEWPORT: ViewportSize = {"width": 1280, "height": 720}
SIGN_IN_SECONDS = 14 * 24 * 3600
CLOSING_SECONDS = 10
SILENCE_SECONDS = 30
# The browser needs none of the keys that Deskhand's environment may hold.
INHERITED = (
    *("PATH", "HOME", "USER", "LANG", "LC_", "TZ", "TMP", "TEMP", "XDG_", "FONTCONFIG_", "CHROME_DEVEL_"),
    *("SYSTEM", "WINDIR", "PROGRAM", "LOCALAPPDATA", "APPDATA"),
)

# Nothing typed is kept or offered again, nothing is looked up ahead, and a PDF is a download.
PREFERENCES = {
    "credentials_enable_service": False,
    "autofill": {"profile_enabled": False, "credit_card_enabled": False},
    "profile": {"password_manager_leak_detection": False},
    "safebrowsing": {"enabled": False},
    "translate": {"enabled": False},
    "browser": {"enable_spellchecking": False},
    "spellcheck": {"dictionaries": [], "dictionary": ""},
    "alternate_error_pages": {"enabled": False},
    "signin": {"allowed": False, "allowed_on_next_startup": False},
    "net": {"network_prediction_options": 2},
    "plugins": {"always_open_pdf_externally": True},
}
# These services of Google's have no switch, so they are pointed at a port that Chromium refuses to use.
NO_CALLS_HOME = [
    f"--{flag}=http://127.0.0.1:1" for flag in ("gaia-url", "gcm-checkin-url", "component-updater=url-source")
]


class Engine:
    """`is_temporary` if another Deskhand process has the profile, so that this one has no sign-ins."""

    context: BrowserContext
    browser: Browser
    _cdp: CDPSession

    def __init__(self, scope: Scope) -> None:
        self.traffic = Traffic(scope)
        self.is_temporary = False
        self._scope = scope
        self._gone: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self._stack = contextlib.AsyncExitStack()

    async def start(self) -> None:
        try:
            await self._start()
        except BaseException as error:
            await self._stack.aclose()
            if isinstance(error, Error):
                raise _unstartable(error) from error
            raise

    async def _start(self) -> None:
        program = await asyncio.to_thread(executable, self._scope)
        folder = await asyncio.to_thread(self._claim)
        if not (preferences := folder / "profile" / "Default" / "Preferences").exists():
            await asyncio.to_thread(write_atomically, preferences, json.dumps(PREFERENCES).encode())
        self._stack.push_async_callback(self.traffic.close)
        flags = await self.traffic.flags()
        playwright = await self._stack.enter_async_context(await asyncio.to_thread(_driver))
        self.context = await playwright.chromium.launch_persistent_context(
            folder / "profile",
            executable_path=program,
            args=[*flags, *NO_CALLS_HOME],
            env={k: v for k, v in self._scope.environment.items() if k.upper().startswith(INHERITED)},
            chromium_sandbox=sys.platform == "win32" or os.geteuid() != 0,
            viewport=VIEWPORT,
            downloads_path=folder / "downloads",
            handle_sigint=False,
        )
        self._stack.push_async_callback(self._quit)
        assert self.context.browser
        self.browser = self.context.browser
        self.browser.once("disconnected", lambda _: self._gone.set_result(None))
        self._cdp = await self.browser.new_browser_cdp_session()
        await self.traffic.watch(self._cdp)

    async def is_alive(self) -> bool:
        """Playwright does not say when its own driver has died."""
        asked = asyncio.ensure_future(self._cdp.send("Browser.getVersion"))
        await asyncio.wait([asked, self._gone], timeout=SILENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        return not asked.cancel() and asked.exception() is None

    def _claim(self) -> Path:
        account = self._scope.account
        folder = account.folder / "browser"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = ProcessLock(folder / "lock")
        if lock.acquire():
            self._stack.callback(lock.release)
            shutil.rmtree(folder / "downloads", ignore_errors=True)
            return folder
        self.is_temporary = True
        temporary = tempfile.mkdtemp(prefix="deskhand-browser-")
        self._stack.push_async_callback(asyncio.to_thread, shutil.rmtree, temporary, ignore_errors=True)
        return Path(temporary)

    async def _quit(self) -> None:
        with contextlib.suppress(Exception):  # Playwright raises a bare one once its driver has died
            async with asyncio.timeout(CLOSING_SECONDS):
                # Closing an idle browser must not sign the user out of sites that use session cookies.
                until, cookies = time.time() + SIGN_IN_SECONDS, await self.context.cookies()
                kept: list[Any] = [{**c, "expires": until} for c in cookies if c.get("expires") == -1]
                with contextlib.suppress(Error):
                    await self.context.add_cookies(kept)
                await self.context.close()

    async def close(self) -> None:
        await self._stack.aclose()


def _driver() -> contextlib.AbstractAsyncContextManager[Playwright]:
    from playwright.async_api import async_playwright

    return async_playwright()


def driver_version() -> str:
    """Starts Playwright's driver, but no browser."""

    async def start() -> str:
        from playwright._repo_version import version

        async with _driver():
            return f"Playwright {version}"

    with ThreadPoolExecutor(1) as thread:  # the caller's may have a loop already
        return thread.submit(asyncio.run, start()).result()


def _unstartable(error: Error) -> Problem:
    if "sandbox" in error.message.lower().replace("--no-sandbox", ""):
        return Problem(
            "The browser could not start its sandbox; install Chrome from its own package, "
            "or allow unprivileged user namespaces.",
            "浏览器无法启动其沙箱，请通过官方安装包安装 Chrome，或允许非特权用户命名空间。",
        )
    reason = error.message.splitlines()[0].partition(": ")[2][:200]
    return Problem(
        f"The browser did not start ({reason}); update or reinstall it.",
        f"浏览器未能启动（{reason}），请更新或重新安装。",
    )
