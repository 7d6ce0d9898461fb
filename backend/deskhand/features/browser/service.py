"""What other features use of the browser."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deskhand.agent.tool import ToolContext, ToolError
from deskhand.features.browser.engine import VIEWPORT
from deskhand.features.browser.failure import Error
from deskhand.features.browser.patience import within
from deskhand.features.browser.scripts import script
from deskhand.features.browser.session import Sessions
from deskhand.features.browser.visitor import Visitor

if TYPE_CHECKING:
    from playwright.async_api import Page

RENDER_SECONDS = 30
QUIET_MILLISECONDS = 5000
CHARACTERS_AT_MOST = 10_000_000
FLATTENED = script("flattened")


@dataclass(frozen=True)
class Rendered:
    url: str
    html: str


async def render(context: ToolContext, url: str, *, known: bool) -> Rendered:
    """The page once its scripts have run, without the user's sign-ins.

    The call must have declared `visits`. Raises Problem if there is no browser, and otherwise ToolError.
    """
    visitor, target = Visitor(), ""
    session = context.services.get(Sessions).of(context.scope)
    async with session.borrowed() as engine, visitor.during(context, known=known):
        try:
            async with await engine.browser.new_context(viewport=VIEWPORT, accept_downloads=False) as private:
                page = await private.new_page()
                cdp = await private.new_cdp_session(page)
                target = (await cdp.send("Target.getTargetInfo"))["targetInfo"]["targetId"]
                engine.traffic.visitors[target] = visitor
                return await within(RENDER_SECONDS, visitor, _load(page, url))
        except TimeoutError:
            raise ToolError(f"The page did not load in the browser within {RENDER_SECONDS} s.") from None
        except Error as error:
            raise ToolError(" ".join(visitor.refusals) or error.message.splitlines()[0]) from error
        finally:
            engine.traffic.visitors.pop(target, None)


async def _load(page: Page, url: str) -> Rendered:
    await page.goto(url, wait_until="domcontentloaded", timeout=0)
    with contextlib.suppress(Error):  # some pages never fall quiet
        await page.wait_for_load_state("networkidle", timeout=QUIET_MILLISECONDS)
    html = await page.evaluate(FLATTENED, CHARACTERS_AT_MOST)
    return Rendered(page.url, str(html))
