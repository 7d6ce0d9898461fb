"""Waiting for what an action set off, and no longer."""

import asyncio
import contextlib
import time

from deskhand.features.browser.failure import Error
from deskhand.features.browser.patience import within
from deskhand.features.browser.scripts import script
from deskhand.features.browser.window import Window

SETTLED, WATCH = script("settling"), script("settling_timers")
QUIET_MILLISECONDS = 20
RESTLESS_MILLISECONDS = 500
TIMER_MILLISECONDS = 500
REQUEST_SECONDS = 3
PAGE_SECONDS = 20
POLL_SECONDS = 0.01


def _is_loading(window: Window, since: float) -> bool:
    """A request from before the action, or a slow one, may be a poll that never ends."""
    now = time.monotonic()
    return bool(window.visitor.asking or window.arriving) or any(
        now - tab.opening < REQUEST_SECONDS
        or any(
            at >= since and now - at < (PAGE_SECONDS if is_page else REQUEST_SECONDS)
            for at, is_page in tab.requests.values()
        )
        for tab in window.tabs
    )


async def watch_timers(window: Window) -> None:
    """Before an action, so that `settle` can wait for what the page puts off."""
    if tab := window.current:
        with contextlib.suppress(Error):
            await tab.call(WATCH, TIMER_MILLISECONDS)


async def settle(window: Window, since: float) -> None:
    async def wait() -> None:
        # A look can land in a document that has only just begun. One that a script left open never ends.
        had_arrived = True
        while tab := window.current:
            with contextlib.suppress(Error):  # it went to another page meanwhile
                await tab.page.wait_for_load_state("domcontentloaded")
                arrived = await tab.call(SETTLED, QUIET_MILLISECONDS, RESTLESS_MILLISECONDS) is not False
                if (arrived or not had_arrived) and not _is_loading(window, since) and tab is window.current:
                    return
                had_arrived = arrived
            await asyncio.sleep(POLL_SECONDS)
            while _is_loading(window, since):
                if time.monotonic() - since > REQUEST_SECONDS and not _awaits_page(window):
                    return
                await asyncio.sleep(POLL_SECONDS)

    with contextlib.suppress(TimeoutError):
        await within(PAGE_SECONDS, window.visitor, wait())


def _awaits_page(window: Window) -> bool:
    requests = (is_page for tab in window.tabs for _, is_page in tab.requests.values())
    return bool(window.visitor.asking) or any(requests)
