"""Going to pages and looking at them, none of which acts on a site."""

import asyncio
import time
from typing import ClassVar, Literal

from pydantic import Field, PrivateAttr

from deskhand.agent.tool import Title, ToolContext, ToolError, visits
from deskhand.features.browser import looking, secrecy, targets
from deskhand.features.browser.failure import Error
from deskhand.features.browser.outline import words
from deskhand.features.browser.scripts import script
from deskhand.features.browser.tab import Tab
from deskhand.features.browser.tools.contract import BrowserTool, Target, current, unless_blocked
from deskhand.features.browser.window import TABS_AT_MOST, Window
from deskhand.guard.egress.address import destination_of
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect

HISTORY = ("back", "forward", "reload")
POLL_SECONDS = 0.2
TEXT = script("text")


class BrowserOpen(BrowserTool):
    """Open a web page in a real browser, and get its snapshot with references like e5. Then: browser_click,
    _fill, _press, _move, _read, _screenshot, _script, _upload, _download, _tabs, _dialog."""

    keywords: ClassVar[str] = "navigate website url visit go back reload 浏览器 打开 网页 网站 访问 后退 刷新"
    url: str = Field(description="An address, a link's reference, back, forward or reload")
    new_tab: bool = False
    _url: str = PrivateAttr("")

    def title(self, workspace: Workspace) -> Title:
        return Title("Open", "Opened", "打开", self._url or self.url)

    async def declare(self, context: ToolContext, window: Window) -> list[Effect]:
        url = self.url.strip()
        if url in HISTORY:
            current(context, window)
            return []
        is_pages_own = False
        if targets.REFERENCE.fullmatch(url):
            tab = current(context, window)
            url = looking.link_of(tab.nodes.get(url, {}))
            is_pages_own = bool(context.addresses.found([url], tab.page.url))
            if not url:
                raise ToolError(f"{self.url} is not a link on this page; use browser_click.")
        elif "://" not in url:
            url = f"https://{url}"
        try:
            destination = destination_of(url)
        except ValueError as error:
            raise ToolError(f"Cannot open {url[:200]}: {error}.") from None
        self._url = url
        self._known = context.addresses.is_known(url) or is_pages_own
        return [visits(destination, known=self._known)]

    async def step(self, context: ToolContext, window: Window) -> None:
        if self.new_tab and len(window.tabs) >= TABS_AT_MOST:
            raise ToolError(f"{TABS_AT_MOST} tabs are open; close some with browser_tabs.")
        if self._url and (self.new_tab or window.current is None):
            await window.open_tab()
        tab, downloads = current(context, window), len(window.downloads)
        try:
            await unless_blocked(window, self._go(tab))
        except Error as error:
            if "Download is starting" in error.message:
                await unless_blocked(window, window.until(lambda: len(window.downloads) > downloads))
            elif "ERR_ABORTED" in error.message and window.visitor.refusals:
                refusals, window.visitor.refusals = window.visitor.refusals, {}
                raise ToolError(" ".join(refusals)) from error
            elif "ERR_TUNNEL" in error.message:
                raise ToolError(
                    "The site cannot be reached, or is not allowed; check the address."
                ) from error
            elif "interrupted by another navigation" not in error.message:
                raise

    async def _go(self, tab: Tab) -> None:
        page, tab.seen = tab.page, []
        if self.url.strip() in ("back", "forward"):
            move = page.go_back if self.url.strip() == "back" else page.go_forward
            response = await move(wait_until="commit", timeout=0)
        else:  # a true reload would send a form again
            response = await page.goto(self._url or page.url, wait_until="commit", timeout=0)
        if response and response.status >= 400:
            self._result.text = f"HTTP {response.status}"


class BrowserRead(BrowserTool):
    """Read the browser's page, with its frames: a whole snapshot, its plain text, or its links' addresses."""

    keywords: ClassVar[str] = "snapshot content extract find wait appear 浏览器 网页 读取 快照 文本 链接 等待"
    stirs: ClassVar[bool] = False
    form: Literal["snapshot", "text", "links"] = "snapshot"
    find: str = Field("", description="Only lines with this")
    part: int = Field(1, ge=1)
    wait_for: str = Field("", description="Text to wait for first")
    seconds: float = Field(0, ge=0, le=120, description="To wait, at most")

    def title(self, workspace: Workspace) -> Title:
        return Title("Read the page", "Read the page", "读取网页", self.find or self.wait_for)

    async def step(self, context: ToolContext, window: Window) -> None:
        current(context, window, despite_dialog=True)
        if not self.wait_for:
            await asyncio.sleep(self.seconds)
            return
        deadline = time.monotonic() + (self.seconds or 15)
        while time.monotonic() < deadline:
            await window.until(lambda: not window.held)
            text = await unless_blocked(window, _text(current(context, window, despite_dialog=True)))
            if text is None or self.wait_for.casefold() in secrecy.scrubbed(window, text).casefold():
                return
            await asyncio.sleep(POLL_SECONDS)
        self._result.text, self._result.failed = f"{self.wait_for!r} did not appear.", True

    async def observe(self, context: ToolContext, window: Window, tab: Tab) -> str:
        lines = await looking.lines(window, tab)
        heading = await looking.heading(window, tab)
        if self.form == "text":
            lines = [line for line in (await _text(tab)).splitlines() if line.strip()]
        elif self.form == "links":
            links = {looking.link_of(node): words(node) for node in tab.nodes.values() if "url" in node}
            lines = [f"{name} <{url}>" for url, name in links.items()]
            self._result.facts = context.addresses.found(
                secrecy.scrubbed(window, "\n".join(links)).split(), tab.page.url
            )
        elif not self.find:
            tab.seen, tab.seen_at = lines, heading
        # Scrubbed first, or a search would tell a secret letter by letter.
        lines = secrecy.scrubbed(window, "\n".join(lines)).split("\n")
        kept = "\n".join(line for line in lines if self.find.casefold() in line.casefold())
        return f"{heading}\n{looking.part(kept, self.part) or '(Nothing.)'}"


async def _text(tab: Tab) -> str:
    reads = (frame.evaluate(TEXT) for frame in tab.page.frames if frame.url)
    return "\n".join(t for t in await asyncio.gather(*reads, return_exceptions=True) if isinstance(t, str))


class BrowserMove(BrowserTool):
    """Hover over a target in the browser, which scrolls it into view, and scroll there by pixels."""

    keywords: ClassVar[str] = "scroll hover mouse wheel 浏览器 滚动 悬停 下拉"
    target: Target = ""
    down: int = 0
    right: int = 0

    def title(self, workspace: Workspace) -> Title:
        if self.down or self.right:
            return Title("Scroll the page", "Scrolled the page", "滚动网页")
        return Title("Hover over", "Hovered over", "悬停于", self.target)

    async def perform(self, context: ToolContext, window: Window) -> None:
        tab = current(context, window)
        if self.target:
            point = await (await targets.target(tab, self.target)).point()
            await tab.page.mouse.move(point.x, point.y)
        elif size := tab.page.viewport_size:
            await tab.page.mouse.move(size["width"] / 2, size["height"] / 2)
        if self.down or self.right:
            await tab.page.mouse.wheel(self.right, self.down)
            await tab.page.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")


class BrowserTabs(BrowserTool):
    """List the browser's tabs, or switch to or close one by its number."""

    keywords: ClassVar[str] = "window popup 浏览器 标签页 切换 关闭"
    stirs: ClassVar[bool] = False
    switch: int = 0
    close: int = 0

    def title(self, workspace: Workspace) -> Title:
        if self.close:
            return Title("Close tab", "Closed tab", "关闭标签页", str(self.close))
        if self.switch:
            return Title("Switch to tab", "Switched to tab", "切换到标签页", str(self.switch))
        return Title("List the tabs", "Listed the tabs", "列出标签页")

    async def step(self, context: ToolContext, window: Window) -> None:
        tabs = {tab.number: tab for tab in window.tabs}
        if unknown := {self.switch, self.close} - {0, *tabs}:
            raise ToolError(f"There is no tab {unknown.pop()}; the tabs are {list(tabs)}.")
        if self.switch:
            window.select(tabs[self.switch])
            tabs[self.switch].seen = []
        if self.close:
            await tabs[self.close].page.close()
            window.drop(tabs[self.close])
        self._result.text = "\n".join(
            f"Tab {tab.number}: {secrecy.address(tab)[:200]}{' (current)' * (tab is window.current)}"
            for tab in window.tabs
        )
