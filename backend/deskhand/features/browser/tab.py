"""One tab, and what the model last saw of it."""

from __future__ import annotations

import asyncio
import json
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from deskhand.features.browser.failure import Error
from deskhand.features.browser.outline import Node

if TYPE_CHECKING:
    from playwright.async_api import CDPSession, Dialog, Locator, Page, Request


@dataclass(eq=False)
class Tab:
    """While a `dialog` is open the page answers nothing. Whoever answers it sets it to None."""

    number: int
    page: Page
    cdp: CDPSession
    dialog: Dialog | None = None
    dialog_at: str = ""
    # The lines of the last snapshot, the address that they are of, and what the fields then held.
    seen: list[str] = field(default_factory=list)
    seen_at: str = ""
    values: set[str] = field(default_factory=set)
    # Whether the user has had it since, and the address that they left it at.
    was_held: bool = False
    left_at: str = ""
    # Our references by Playwright's, and the last snapshot's nodes by ours.
    refs: dict[str, str] = field(default_factory=dict)
    nodes: dict[str, Node] = field(default_factory=dict)
    # Values that are never shown, and the fields and values that may be.
    secret: set[str] = field(default_factory=set)
    plain: set[tuple[str, str]] = field(default_factory=set)
    # When each request under way began and whether it is for the page, and when a popup was last called for.
    requests: dict[Request, tuple[float, bool]] = field(default_factory=dict)
    opening: float = 0
    _closed: asyncio.Future[Any] = field(default_factory=asyncio.Future)

    def locate(self, node: Node) -> Locator:
        return self.page.locator(f"aria-ref={node['ref']}")

    async def call(self, function: str, *arguments: int) -> object:
        """In the top frame; None if it throws. Playwright's `evaluate` first loads a script of its own."""
        expression = f"({function})(...{json.dumps(arguments)})"
        options = {"expression": expression, "awaitPromise": True, "returnByValue": True}
        asked = asyncio.ensure_future(self.cdp.send("Runtime.evaluate", options))
        try:  # a session of our own is never answered once the browser has died
            await asyncio.wait([asked, self._closed], return_when=asyncio.FIRST_COMPLETED)
            if not asked.done():
                raise Error("The page has closed")
            reply = asked.result()
        finally:
            asked.cancel()
        return None if "exceptionDetails" in reply else reply["result"].get("value")

    async def follow(self) -> None:
        def began(request: Request) -> None:
            if request.resource_type in ("document", "script", "xhr", "fetch"):
                is_page = request.is_navigation_request() and request.frame is self.page.main_frame
                self.requests[request] = time.monotonic(), is_page

        def ended(request: Request) -> None:
            self.requests.pop(request, None)

        def opens(_: object) -> None:
            self.opening = time.monotonic()

        def asks(event: dict[str, str]) -> None:
            self.dialog_at = event["url"]

        self.page.once("close", self._closed.set_result)
        self.page.on("request", began)
        self.page.on("requestfinished", ended)
        self.page.on("requestfailed", ended)
        self.cdp.on("Page.windowOpen", opens)
        self.cdp.on("Page.javascriptDialogOpening", asks)
        await self.cdp.send("Page.enable")
