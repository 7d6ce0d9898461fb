"""A conversation's tabs, which either the agent or the user has at any time."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from itertools import count
from typing import TYPE_CHECKING

from deskhand.agent.tool import ToolContext
from deskhand.features.browser.engine import Engine
from deskhand.features.browser.failure import Error
from deskhand.features.browser.tab import Tab
from deskhand.features.browser.visitor import Visitor

if TYPE_CHECKING:
    from playwright.async_api import Dialog, Download, Page

TABS_AT_MOST = 20
REMARKS_AT_MOST = 10


class Window:
    """It outlasts the browser: `tabs` is empty until one is opened, and after a crash or an idle spell.

    `version` rises whenever the tabs, the current one, an address, a dialog or `held` changes.
    """

    def __init__(self, engine: Callable[[], Awaitable[Engine]]) -> None:
        self.tabs: list[Tab] = []
        self.current: Tab | None = None
        self.held = False
        self.holds = 0
        self.references = count(1)
        self.version = 0
        self.used = time.monotonic()
        self.visitor = Visitor()
        self.downloads: list[Download] = []
        # What the model has yet to be told, and what the user typed, which it never is.
        self.remarks: list[str] = []
        self.typed: set[str] = set()
        self.arriving = 0
        self._engine = engine
        self._numbers = count(1)
        self._change = asyncio.Event()
        self._turn = asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        return self.held or self._turn.locked()

    def changed(self) -> None:
        self.version += 1
        self._change.set()
        self._change = asyncio.Event()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._change.wait()

    def hold(self) -> None:
        """The user takes over. Until `release`, tools wait and nothing is read from the pages."""
        self.held, self.holds = True, self.holds + 1
        self.changed()

    def release(self) -> None:
        if self.held:
            for tab in self.tabs:
                tab.was_held, tab.left_at = True, tab.page.url
            self.remark("The user had the browser for a while, and has handed it back.", regardless=True)
            self.held, self.used = False, time.monotonic()
            self.changed()

    def remark(self, text: str, *, regardless: bool = False) -> None:
        if regardless or not (self.held or len(self.remarks) >= REMARKS_AT_MOST):
            self.remarks.append(text)

    @contextlib.asynccontextmanager
    async def turn(self, context: ToolContext, *, known: bool = True) -> AsyncIterator[None]:
        """One call at a time, and none while the user has the window."""
        async with self._turn:
            await self.until(lambda: not self.held)
            try:
                async with self.visitor.during(context, known=known):
                    yield
            finally:
                self.used = time.monotonic()

    async def open_tab(self) -> Tab:
        """A blank one, which becomes current. Starts the browser if need be."""
        engine = await self._engine()
        if engine.is_temporary and not self.tabs:
            self.remark("Another Deskhand process has the browser's profile, so this one has no sign-ins.")
        return await self._adopt(engine, await engine.context.new_page())

    def select(self, tab: Tab) -> None:
        self.current = tab
        self.changed()

    def drop(self, tab: Tab) -> None:
        if tab in self.tabs:
            self.tabs.remove(tab)
            if self.current is tab:
                self.current = self.tabs[-1] if self.tabs else None
            self.changed()

    async def _adopt(self, engine: Engine, page: Page) -> Tab:
        tab = Tab(next(self._numbers), page, await engine.context.new_cdp_session(page))
        target = (await tab.cdp.send("Target.getTargetInfo"))["targetInfo"]["targetId"]
        engine.traffic.visitors[target] = self.visitor

        def closed(_: Page) -> None:
            engine.traffic.visitors.pop(target, None)
            self.drop(tab)

        async def crashed(_: Page) -> None:
            self.remark(f"Tab {tab.number} crashed, and was closed.")
            self.drop(tab)
            with contextlib.suppress(Error):
                await page.close()

        async def opened(popup: Page) -> None:
            self.arriving += 1
            with contextlib.suppress(Error):
                await (self._adopt(engine, popup) if len(self.tabs) < TABS_AT_MOST else popup.close())
            self.arriving, tab.opening = self.arriving - 1, 0
            self.changed()

        page.on("close", closed)
        page.on("crash", crashed)
        page.on("popup", opened)
        page.on("dialog", lambda dialog: self._on_dialog(tab, dialog))
        page.on("download", self._on_download)
        page.on("framenavigated", lambda _: self.changed())
        page.on("load", lambda _: self.changed())
        await tab.follow()
        self.tabs.append(tab)
        self.select(tab)
        return tab

    async def _on_dialog(self, tab: Tab, dialog: Dialog) -> None:
        if dialog.type == "beforeunload" or (dialog.type == "alert" and not self.held):
            if dialog.message:
                self.remark(f"The page alerted: {dialog.message[:500]!r}")
            with contextlib.suppress(Error):
                await dialog.accept()
        else:
            tab.dialog = dialog
            self.changed()

    def _on_download(self, download: Download) -> None:
        self.downloads.append(download)
        for tab in self.tabs:  # a popup that only downloads never arrives
            tab.opening = 0
        self.remark(f"Download {download.suggested_filename!r} began; keep it with browser_download.")
        self.changed()
