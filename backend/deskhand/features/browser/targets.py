"""What the model points at, and the sites that acting there would act on."""

from __future__ import annotations

import contextlib
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deskhand.agent.tool import ToolError
from deskhand.features.browser.failure import Error
from deskhand.features.browser.outline import words
from deskhand.features.browser.pictures import scale
from deskhand.features.browser.tab import Tab
from deskhand.guard.egress.address import destination_of

if TYPE_CHECKING:
    from playwright.async_api import ElementHandle, Frame, Locator

REFERENCE = re.compile(r"e\d+")
POINT = re.compile(r"\(?(-?\d+(?:\.\d+)?), ?(-?\d+(?:\.\d+)?)\)?")
ACTION_MILLISECONDS = 10_000


def site_at(url: str) -> str | None:
    try:
        return destination_of(url.removeprefix("blob:")).name
    except ValueError:
        return None


async def site_of(frame: Frame) -> str:
    """A blank or inline frame is its maker's. The address is the browser's word, and not the page's."""
    if site := site_at(frame.url):
        return site
    if frame.parent_frame:
        return await site_of(frame.parent_frame)
    if frame.url == "about:blank" and (opener := await frame.page.opener()):
        return await site_of(opener.main_frame)
    raise ToolError("This tab shows no site; open one with browser_open.")


async def focused_sites(tab: Tab) -> set[str]:
    frame = tab.page.main_frame
    while True:
        for child in frame.child_frames:
            with contextlib.suppress(Error):
                if await (await child.frame_element()).evaluate("e => e.getRootNode().activeElement === e"):
                    frame = child
                    break
        else:
            return {await site_of(frame)}


@dataclass
class Element:
    """It is bound to its document, so that nothing is done if its frame has gone to another."""

    label: str
    handle: ElementHandle
    role: str = ""
    _frame: Frame | None = None

    async def frame(self) -> Frame:
        self._frame = self._frame or await self.handle.owner_frame()
        if self._frame is None:
            raise ToolError(f"{self.label} has left the page; look again with browser_read.")
        return self._frame

    async def sites(self) -> set[str]:
        """With those of the frames inside it, where a click on it may land."""
        frames = [await self.frame()]
        if frames[0].child_frames:
            owners = [self.handle, *await self.handle.query_selector_all("iframe, frame, object, embed")]
            inner = [frame for owner in owners if (frame := await owner.content_frame())]
            while inner:
                frames += inner
                inner = [child for frame in inner for child in frame.child_frames]
        return {await site_of(frame) for frame in frames}

    async def point(self) -> Point:
        await self.handle.scroll_into_view_if_needed(timeout=ACTION_MILLISECONDS)
        if (box := await self.handle.bounding_box()) is None:
            raise ToolError(f"{self.label} is not visible.")
        top = (await self.frame()).page.main_frame
        return Point(self.label, top, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@dataclass
class Point:
    """In the viewport's own pixels."""

    label: str
    top: Frame
    x: float
    y: float

    async def sites(self) -> set[str]:
        """Of every frame that lies there, since a page could lie about which is on top."""
        sites = {await site_of(self.top)}
        for frame in self.top.page.frames:
            with contextlib.suppress(Error):
                box = await (await frame.frame_element()).bounding_box() if frame.parent_frame else None
                if box and 0 <= self.x - box["x"] <= box["width"] and 0 <= self.y - box["y"] <= box["height"]:
                    sites.add(await site_of(frame))
        return sites

    async def point(self) -> Point:
        return self


async def target(tab: Tab, given: str) -> Element | Point:
    if not (match := POINT.fullmatch(given.strip())):
        return await element(tab, given)
    size, factor = tab.page.viewport_size, scale(tab)
    x, y = float(match[1]) / factor, float(match[2]) / factor
    if size and not (0 <= x < size["width"] and 0 <= y < size["height"]):
        within = f"{round(size['width'] * factor)}x{round(size['height'] * factor)}"
        raise ToolError(f"{given} is outside the screenshot, which is {within}; scroll with browser_move.")
    return Point(given, tab.page.main_frame, x, y)


def named(tab: Tab, given: str) -> list[str]:
    """The references that this is, or is the name of."""
    if REFERENCE.fullmatch(given := given.strip()):
        return [given]
    return [
        ref for ref, node in tab.nodes.items() if words(node).strip(" *:：").casefold() == given.casefold()
    ]


async def element(tab: Tab, given: str) -> Element:
    """By its reference, its name, or its text."""
    refs = named(tab, given)
    if len(refs) > 1:
        raise ToolError(f"{given!r} fits {', '.join(refs[:10])}; give one of these references.")
    if not refs:
        return Element(given, await _by_text(tab, given), _frame=_only_frame(tab))
    with contextlib.suppress(Error):
        if (node := tab.nodes.get(refs[0])) and (found := await tab.locate(node).element_handles()):
            return Element(words(node) or node["role"], found[0], node["role"], _only_frame(tab))
    raise ToolError(f"{refs[0]} is not on this tab's page now; look again with browser_read.")


def _only_frame(tab: Tab) -> Frame | None:
    """It spares asking the browser whose an element is."""
    return None if tab.page.main_frame.child_frames else tab.page.main_frame


async def _by_text(tab: Tab, text: str) -> ElementHandle:
    def visible(frame: Frame) -> Locator:
        return frame.get_by_text(text, exact=True).filter(visible=True)

    found = [
        each for frame in tab.page.frames if frame.url for each in await visible(frame).element_handles()
    ]
    if len(found) != 1:
        raise ToolError(f"{len(found)} elements have the text {text!r}; give a reference from browser_read.")
    return found[0]
