"""The browser_hand_over tool."""

import asyncio
from typing import ClassVar

from pydantic import Field

from deskhand.agent.tool import Result, Title, ToolContext, ToolError
from deskhand.base.backend_file import look_up
from deskhand.features.browser import secrecy
from deskhand.features.browser.handover_request import FIELD, question
from deskhand.features.browser.session import Sessions, window_of
from deskhand.features.browser.tools.contract import LAST_PAGE, BrowserTool, current
from deskhand.features.browser.window import Window
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect
from deskhand.protocol.requests import Answer


class BrowserHandOver(BrowserTool):
    """Ask the user to take over the browser for a sign-in, a payment or a CAPTCHA, and wait for them."""

    keywords: ClassVar[str] = (
        "login password verification code 2fa checkout human 浏览器 登录 密码 验证码 支付 接管"
    )
    reason: str = Field(min_length=1, max_length=500, description="What they should do, in their language")

    def title(self, workspace: Workspace) -> Title:
        return Title("Hand over the browser:", "Handed over the browser:", "请你接管浏览器", self.reason)

    async def effects(self, context: ToolContext) -> list[Effect]:
        """With none, the call starts over after a restart, and finds its answer."""
        return []

    async def run(self, context: ToolContext) -> Result:
        from deskhand.features.browser.live_controls import AllControls

        window, account = window_of(context.scope, context.conversation), context.scope.account
        answer = context.answer or await self._ask(context, window)
        if controls := context.services.get(AllControls).made.get((account.id, context.conversation)):
            await controls.give()
        if not (answer.accept and answer.values.get(FIELD.name, True)):
            outcome = "The user did not do it. Do not try it yourself: go on without it, or say what is left."
        else:
            outcome = "The user has answered; check that the step is done."
        outcome += f" They said: {answer.text}" * bool(answer.text)
        if window.current is None:
            address = context.facts.get(LAST_PAGE) or "the page"
            return Result(f"{outcome}\nThe browser has closed meanwhile; browser_open {address} again.")
        window.current.seen = []
        result = await super().run(context)
        result.text = f"{outcome}\n{result.text}"
        return result

    async def _ask(self, context: ToolContext, window: Window) -> Answer:
        address = secrecy.scrubbed(window, secrecy.address(current(context, window, despite_dialog=True)))
        if not address.startswith("http"):
            raise ToolError("This tab shows no site; open the page with browser_open first.")
        asked = await asyncio.to_thread(question, context, self.reason, address)
        if look_up(context.scope.account.installation.home):
            return await context.interrupt(asked)
        # A command that runs alone has no screen, and the app can have the profile only once it is free.
        await context.services.get(Sessions).of(context.scope).close()
        return context.ask(asked)
