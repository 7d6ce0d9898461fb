"""The live view: a screen on a conversation's browser, and the user's way to take it over."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator

from pydantic import JsonValue

from deskhand.agent.conversations import Conversations
from deskhand.base.problems import Conflict, NotFound
from deskhand.features.browser.handover_request import DONE, awaited
from deskhand.features.browser.live_controls import AllControls, Controls
from deskhand.features.browser.live_screen import Screen
from deskhand.features.browser.session import Sessions
from deskhand.guard.workspace import Workspace
from deskhand.protocol.browser import BrowserInput, BrowserOpen, DialogReply, Go, Signal, TabChoice, Watch
from deskhand.runtime.feature import Viewer


async def _controls(viewer: Viewer, conversation: str) -> Controls:
    runs, account, store = viewer.runs, viewer.account, Conversations(viewer.account)
    folder = (await store.get(conversation)).workspace if conversation else account.folder
    made, key = runs.services.get(AllControls).made, (account.id, conversation)
    if key not in made:
        scope = runs.scope(account, folder)
        assert scope.folder
        workspace = Workspace(scope.folder, store.files(conversation), runs.installation.home.path)
        made[key] = Controls(
            runs.services.get(Sessions).of(scope), runs.guard(account), conversation, workspace
        )
    return made[key]


async def _signal(viewer: Viewer, conversation: str, controls: Controls, signal: str) -> None:
    tab = controls.window.current
    match signal:
        case "take" if not tab:  # the browser has closed since the agent asked
            if (waiting := await awaited(viewer.account, conversation)) and not controls.opening:
                await controls.go(waiting.address)
        case "new_tab":
            await controls.new_tab()
        case "back" if tab:
            await tab.page.go_back(wait_until="commit", timeout=0)
        case "forward" if tab:
            await tab.page.go_forward(wait_until="commit", timeout=0)
        case "reload" if tab:
            await tab.page.reload(wait_until="commit", timeout=0)


async def _hand_back(viewer: Viewer, conversation: str, controls: Controls) -> None:
    waiting = await awaited(viewer.account, conversation)
    await controls.give()
    if waiting:
        with contextlib.suppress(Conflict, NotFound):  # it was answered elsewhere
            await viewer.runs.answer(viewer.account, waiting.request, DONE)


async def _take(viewer: Viewer, conversation: str, controls: Controls, screen: Screen) -> None:
    """Whatever is done to the browser itself takes it over. What is done to a page needs that first."""
    window = controls.window
    async for data in viewer.inputs:
        match action := BrowserInput.model_validate(data).action:
            case Watch():
                screen.is_watching = action.width > 0 and action.height > 0
                controls.resize(action.width, action.height) if screen.is_watching else window.changed()
            case Signal(type="drawn"):
                screen.drawn()
            case Signal(type="give"):
                await asyncio.shield(controls.spawn(_hand_back(viewer, conversation, controls)))
            case Signal():
                await controls.take()
                controls.spawn(_signal(viewer, conversation, controls, action.type))
            case Go():
                await controls.take()
                controls.spawn(controls.go(action.address))
            case DialogReply():
                await controls.take()
                controls.spawn(controls.answer(action))
            case TabChoice():
                await controls.take()
                for tab in window.tabs[action.index : action.index + 1]:
                    window.select(tab) if action.type == "select_tab" else controls.spawn(tab.page.close())
            case _:
                controls.perform(action, screen.send)


async def show(viewer: Viewer) -> AsyncGenerator[JsonValue]:
    conversation = BrowserOpen.model_validate(viewer.parameters).conversation or ""
    controls = await _controls(viewer, conversation)
    screen = Screen(controls)
    controls.join(screen.send)
    work = [
        asyncio.create_task(each) for each in (screen.follow(), _take(viewer, conversation, controls, screen))
    ]
    try:
        async for output in screen.outputs(*work):
            yield output.model_dump()
    finally:
        for task in work:
            task.cancel()
        controls.leave(screen.send)
