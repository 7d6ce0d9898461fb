"""Recognising a sign-in, a payment or a CAPTCHA, which the agent leaves to the user."""

import asyncio

from deskhand.agent.tool import Result, ToolContext
from deskhand.features.browser.scripts import script
from deskhand.features.browser.targets import site_at
from deskhand.features.browser.window import Window

SCRIPT = script("handover_signs")
FACT = "browser sign"
LOOKING_SECONDS = 5
FRAMES_AT_MOST = 12
ADVICE = {
    "captcha": "This page has a CAPTCHA. Never try to solve it or get around it",
    "payment": "This page asks for payment details. Never enter or ask for them",
    "sign-in": "This page has a sign-in. Never guess or ask for a password or code",
}


async def advise(context: ToolContext, window: Window, result: Result) -> None:
    """Remarks on it when it first shows, and not after each action beside it."""
    if (tab := window.current) is None or tab.dialog or window.held:
        return
    frames = [frame for frame in tab.page.frames if frame.url][:FRAMES_AT_MOST]
    calls = (frame.evaluate(SCRIPT) if frame.parent_frame else tab.call(SCRIPT) for frame in frames)
    looks = (asyncio.wait_for(call, LOOKING_SECONDS) for call in calls)
    signs = await asyncio.gather(*looks, return_exceptions=True)
    sign = next((sign for sign in ADVICE if sign in signs), "")
    if (seen := sign and f"{sign} {site_at(tab.page.url)}") != context.facts.get(FACT, ""):
        result.facts = {**result.facts, FACT: seen}
        if sign:
            advice = f"{ADVICE[sign]}: if the task needs it, call browser_hand_over(reason)."
            window.remark(advice, regardless=True)
