"""One viewer's picture of a window. Each is sent when the last was drawn, and only the newest is kept."""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncIterator
from typing import Any

from playwright.async_api import CDPSession

from deskhand.features.browser.failure import Error
from deskhand.features.browser.live_controls import Controls
from deskhand.features.browser.tab import Tab
from deskhand.protocol.browser import BrowserOutput, BrowserState, BrowserTab, PageDialog, Picture

QUALITY = 75
ANSWER_SECONDS = 1
# No event tells of a title that a script has changed.
TITLE_SECONDS = 1


class Screen:
    def __init__(self, controls: Controls) -> None:
        self.is_watching = False
        self._controls = controls
        self._window = controls.window
        self._outbox: deque[BrowserOutput] = deque()
        self._ready = asyncio.Event()
        self._picture: Picture | None = None
        self._is_drawn = True
        self._unacknowledged: list[tuple[CDPSession, int]] = []
        self._filmed: Tab | None = None
        self._is_loading = False
        self._titles: dict[Tab, str] = {}
        self._history = False, False

    def send(self, output: BrowserOutput) -> None:
        self._outbox.append(output)
        self._ready.set()

    def drawn(self) -> None:
        self._is_drawn = True
        self._offer()

    def _offer(self) -> None:
        """The browser, too, waits to be asked, so a slow viewer costs no encoding."""
        if self._is_drawn:
            if self._picture:
                self.send(BrowserOutput(picture=self._picture))
                self._picture, self._is_drawn = None, False
            while self._unacknowledged:
                cdp, number = self._unacknowledged.pop()
                self._controls.spawn(cdp.send("Page.screencastFrameAck", {"sessionId": number}))

    async def outputs(self, *work: "asyncio.Task[None]") -> AsyncIterator[BrowserOutput]:
        for task in work:
            task.add_done_callback(lambda _: self._ready.set())
        while not any(task.done() and task.result() is None for task in work):
            await self._ready.wait()
            self._ready.clear()
            while self._outbox:
                yield self._outbox.popleft()

    async def follow(self) -> None:
        window, last = self._window, None
        filming: asyncio.Task[None] | None = None
        try:
            while True:
                version, wanted = window.version, window.current if self.is_watching else None
                if wanted is not self._filmed:
                    if filming:
                        filming.cancel()
                    self._filmed, self._picture, self._is_loading = wanted, None, False
                    filming = self._controls.spawn(self._film(wanted)) if wanted else None
                self._controls.fit()
                if last != (last := await self._state()):
                    self.send(BrowserOutput(state=last))
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(TITLE_SECONDS if wanted else None):
                        await window.until(lambda seen=version: window.version != seen)  # type: ignore[misc]
        finally:
            if filming:
                filming.cancel()

    async def _film(self, tab: Tab) -> None:
        cdp = await tab.page.context.new_cdp_session(tab.page)

        def frame(event: dict[str, Any]) -> None:
            if self._filmed is tab:
                width, height = event["metadata"]["deviceWidth"], event["metadata"]["deviceHeight"]
                self._picture = Picture(data=event["data"], width=width, height=height)
                self._unacknowledged.append((cdp, event["sessionId"]))
                self._offer()

        def loading(event: dict[str, Any], is_loading: bool) -> None:
            if self._filmed is tab and event["frameId"] == top:
                self._is_loading = is_loading
                self._window.changed()

        try:
            top = (await cdp.send("Target.getTargetInfo"))["targetInfo"]["targetId"]
            cdp.on("Page.screencastFrame", frame)
            cdp.on("Page.frameStartedLoading", lambda event: loading(event, True))
            cdp.on("Page.frameStoppedLoading", lambda event: loading(event, False))
            await cdp.send("Page.enable")
            await tab.page.bring_to_front()
            await cdp.send("Page.startScreencast", {"format": "jpeg", "quality": QUALITY})
            await asyncio.Future()
        finally:
            self._controls.spawn(cdp.detach())

    async def _look(self, tab: Tab) -> None:
        """The browser answers this itself, however busy the page is."""
        with contextlib.suppress(Error, TimeoutError):
            history = await asyncio.wait_for(tab.cdp.send("Page.getNavigationHistory"), ANSWER_SECONDS)
            entries, at = history["entries"], history["currentIndex"]
            self._titles[tab] = entries[at]["title"][:200] if entries else ""
            if tab is self._window.current:
                self._history = at > 0 and entries[at - 1]["url"] != "about:blank", at < len(entries) - 1

    async def _state(self) -> BrowserState:
        window = self._window
        await asyncio.gather(*map(self._look, window.tabs))
        self._titles = {tab: self._titles.get(tab, "") for tab in window.tabs}
        state = BrowserState(held=window.held, loading=self._is_loading or self._controls.opening > 0)
        for tab, title in self._titles.items():
            address = "" if tab.page.url.startswith(("about:", "chrome-error:")) else tab.page.url[:8000]
            state.tabs.append(BrowserTab(title=title, address=address))
        if current := window.current:
            state.current = window.tabs.index(current)
            state.can_go_back, state.can_go_forward = self._history
            if asked := current.dialog:
                state.dialog = PageDialog(kind=asked.type, message=asked.message, default=asked.default_value)
        return state
