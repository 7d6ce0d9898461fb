"""What the user does with a conversation's browser, from however many screens."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable, Coroutine

from playwright.async_api import ViewportSize

from deskhand.base.problems import Problem
from deskhand.features.browser.engine import VIEWPORT
from deskhand.features.browser.failure import Error
from deskhand.features.browser.live_gestures import Hands
from deskhand.features.browser.live_visitor import User, web_address
from deskhand.features.browser.session import Session
from deskhand.features.browser.tab import Tab
from deskhand.features.browser.visitor import Visitor
from deskhand.features.browser.window import TABS_AT_MOST
from deskhand.guard.guard import Guard
from deskhand.guard.workspace import Workspace
from deskhand.protocol.browser import BrowserOutput, DialogReply, Gesture, Pointer

# Long enough for a reconnection, or a look at another conversation.
ABSENT_SECONDS = 60.0
SETTLING_SECONDS = 5
GESTURES_AT_MOST = 5000
NARROWEST, WIDEST = 360, 2560


class Controls:
    """`screens` are told of what went wrong."""

    def __init__(self, session: Session, guard: Guard, conversation: str, workspace: Workspace) -> None:
        self.window = session.window(conversation)
        self.screens: list[Callable[[BrowserOutput], None]] = []
        self.room: ViewportSize = VIEWPORT
        self.opening = 0
        self._session = session
        self._agent = self.window.visitor
        self._user = User(guard, conversation, workspace, self.tell)
        self._hands = Hands(self.window.typed)
        self._gestures: deque[tuple[Gesture, Callable[[BrowserOutput], None]]] = deque()
        self._performing: asyncio.Task[None] | None = None
        self._absence: asyncio.Task[None] | None = None
        self._errands: set[asyncio.Task[None]] = set()
        self._changing = asyncio.Lock()

    def tell(self, problem: Problem) -> None:
        for screen in self.screens:
            screen(BrowserOutput(problem=problem.words))

    def spawn(self, work: Coroutine[None, None, object]) -> asyncio.Task[None]:
        """Whatever waits on a page may wait for ever, and must not hold up the next input."""

        async def errand() -> None:
            try:
                with contextlib.suppress(Error):
                    await work
            except Problem as problem:
                self.tell(problem)

        self._errands.add(task := asyncio.create_task(errand()))
        task.add_done_callback(self._errands.discard)
        task.add_done_callback(lambda _: work.close())
        return task

    def join(self, screen: Callable[[BrowserOutput], None]) -> None:
        self.screens.append(screen)
        if self._absence:
            self._absence.cancel()

    def leave(self, screen: Callable[[BrowserOutput], None]) -> None:
        async def give_up() -> None:
            await asyncio.sleep(ABSENT_SECONDS)
            self.spawn(self.give())

        self.screens.remove(screen)
        if self.window.held and not self.screens:
            self._absence = self.spawn(give_up())

    async def _act_as(self, visitor: Visitor) -> None:
        before, self.window.visitor = self.window.visitor, visitor
        if self.window.tabs:
            visitors = (await self._session.engine()).traffic.visitors
            visitors.update({target: visitor for target, each in visitors.items() if each is before})

    async def take(self) -> None:
        async with self._changing:
            if not self.window.held:
                self.window.hold()
                await self._act_as(self._user)

    async def give(self) -> None:
        """What was typed is on record before any tool can read the pages."""

        async def restore(tab: Tab) -> None:
            await self._hands.note(tab, held=False)
            with contextlib.suppress(Error, TimeoutError):
                await asyncio.wait_for(tab.page.set_viewport_size(VIEWPORT), SETTLING_SECONDS)

        async with self._changing:
            if not self.window.held:
                return
            if self._performing:
                await asyncio.wait([self._performing], timeout=SETTLING_SECONDS)
            self._gestures.clear()
            await asyncio.gather(*map(restore, self.window.tabs))
            await self._act_as(self._agent)
            self.window.release()

    def resize(self, width: int, height: int) -> None:
        self.room = {"width": min(max(width, NARROWEST), WIDEST), "height": min(max(height, 200), WIDEST)}
        self.window.changed()

    def fit(self) -> None:
        """A page that the user has takes the size of their screen, and so is legible there."""
        tab = self.window.current
        if self.window.held and not self._changing.locked() and tab and tab.page.viewport_size != self.room:
            self.spawn(tab.page.set_viewport_size(self.room))

    def perform(self, gesture: Gesture, screen: Callable[[BrowserOutput], None]) -> None:
        waiting, tab = self._gestures, self.window.current
        if not self.window.held or self._changing.locked() or not tab or tab.dialog:
            return
        last = waiting[-1][0] if waiting else None
        if isinstance(gesture, Pointer) and isinstance(last, Pointer) and last.type == gesture.type != "down":
            gesture.dx, gesture.dy = gesture.dx + last.dx, gesture.dy + last.dy
            if gesture.type != "up":
                waiting.pop()
        if len(waiting) < GESTURES_AT_MOST:
            waiting.append((gesture, screen))
        if self._performing is None or self._performing.done():
            self._performing = self.spawn(self._perform())

    async def _perform(self) -> None:
        while self._gestures:
            gesture, screen = self._gestures.popleft()
            if (tab := self.window.current) and (copied := await self._hands.perform(tab, gesture)):
                screen(BrowserOutput(copied=copied))

    async def answer(self, reply: DialogReply) -> None:
        if (tab := self.window.current) and (dialog := tab.dialog):
            tab.dialog = None
            if reply.accept and reply.text.strip() not in ("", dialog.default_value):
                self.window.typed.add(reply.text.strip())
            self.window.changed()
            await (dialog.accept(reply.text) if reply.accept else dialog.dismiss())

    async def new_tab(self) -> Tab:
        if len(self.window.tabs) >= TABS_AT_MOST:
            raise Problem(
                f"{TABS_AT_MOST} pages are open; close one first.",
                f"已打开 {TABS_AT_MOST} 个网页，请先关闭一个。",
            )
        self.opening += 1
        self.window.changed()
        try:
            return await self.window.open_tab()
        finally:
            self.opening -= 1
            self.window.changed()

    async def go(self, typed: str) -> None:
        self._user.enters(address := web_address(typed))
        tab = self.window.current or await self.new_tab()
        try:
            await tab.page.goto(address, wait_until="commit", timeout=0)
        except Error as error:
            if "net::ERR_" in error.message and "net::ERR_ABORTED" not in error.message:
                raise Problem(
                    "That page could not be reached; check the address and the network.",
                    "无法访问该网页，请检查网址和网络。",
                ) from None

    async def close(self) -> None:
        for task in self._errands:
            task.cancel()
        await asyncio.gather(*self._errands, return_exceptions=True)


class AllControls:
    """By user and conversation."""

    def __init__(self) -> None:
        self.made: dict[tuple[str, str], Controls] = {}

    async def stop(self, conversation: str) -> None:
        """Stop is for the agent's work, and leaves the user what they hold."""

    async def close(self) -> None:
        for controls in self.made.values():
            await controls.close()
