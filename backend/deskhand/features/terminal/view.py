"""The live view: one screen on a terminal, which goes on when the view is closed."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator

from pydantic import JsonValue

from deskhand.agent.conversations import Conversations
from deskhand.base.problems import Problem
from deskhand.features.terminal.terminal import WINDOW, Screen, Terminal
from deskhand.features.terminal.terminals import Terminals
from deskhand.protocol.terminal import TerminalInput, TerminalOpen, TerminalOutput, TerminalSize
from deskhand.runtime.feature import Viewer
from deskhand.runtime.rights import is_administrator

# What a screen says by itself: its answers to queries, and that it gained or lost the focus.
REPORT = re.compile(r"\x1b(\[[?>]?[\d;]*(\$y|[cRntIO])$|[\]P].)")


async def _take(inputs: AsyncIterator[JsonValue], terminal: Terminal, screen: Screen) -> None:
    async for data in inputs:
        given = TerminalInput.model_validate(data)
        is_key = bool(given.text) and not REPORT.match(given.text)
        # A screen may still be reporting on the output of an earlier backend.
        if given.drawn is not None and given.drawn <= terminal.output.end:
            screen.drawn = max(screen.drawn, given.drawn)
            terminal.notify()
        screen.size = given.size or screen.size
        if is_key or given.size:
            terminal.screens.sort(key=lambda each: each is screen)
            terminal.resize(screen.size)
        if is_key and terminal.exit_code is not None:
            await asyncio.shield(terminal.start())
        elif given.text and terminal.screens[-1] is screen:
            terminal.press(given.text)


async def _outputs(
    terminal: Terminal, screen: Screen, first: TerminalOutput, taking: "asyncio.Task[None]"
) -> AsyncIterator[TerminalOutput]:
    output, last = terminal.output, first

    def has_news() -> bool:
        if last.end < output.end:
            return last.end - screen.drawn < WINDOW
        return last.exit_code != terminal.exit_code

    while True:
        yield last
        await terminal.until(lambda: terminal.is_closed or taking.done() or has_news())
        if terminal.is_closed:
            return
        if taking.done():
            taking.result()
            return
        if last.end < output.start:
            last = _replay(terminal)
        else:
            end = min(output.end, last.end + WINDOW)
            code = terminal.exit_code if end == output.end else None
            last = TerminalOutput(text=output.between(last.end, end), end=end, exit_code=code)


def _replay(terminal: Terminal) -> TerminalOutput:
    text, end = terminal.output.replay(), terminal.output.end
    return TerminalOutput(text=text, end=end, replay=terminal.size, exit_code=terminal.exit_code)


async def _ask_for_redraw(terminal: Terminal) -> None:
    """A full-screen program paints all of its screen only when the size changes."""
    size = terminal.size
    terminal.resize(smaller := TerminalSize(columns=size.columns, rows=max(1, size.rows - 1)))
    try:
        await asyncio.sleep(0.05)
    finally:
        if terminal.size is smaller:
            terminal.resize(size)


async def show(viewer: Viewer) -> AsyncGenerator[JsonValue]:
    if not await is_administrator(viewer.account):
        raise Problem(
            "A terminal has full access to this server, so only an administrator can open one.",
            "终端拥有这台服务器的全部权限，因此只有管理员可以打开。",
        )
    wanted = TerminalOpen.model_validate(viewer.parameters)
    folder = (await Conversations(viewer.account).get(wanted.conversation)).workspace
    terminal = viewer.runs.services.get(Terminals).get(viewer.runs.guard(viewer.account), wanted, folder)
    # Taken before the shell starts, whose first queries must be answered.
    first = _replay(terminal)
    if terminal.exit_code is None:
        await asyncio.shield(terminal.start())
    if terminal.output.start:
        await _ask_for_redraw(terminal)
    screen = Screen(terminal.size, terminal.output.start)
    terminal.screens.append(screen)
    taking = asyncio.create_task(_take(viewer.inputs, terminal, screen))
    taking.add_done_callback(lambda _: terminal.notify())
    try:
        async for output in _outputs(terminal, screen, first, taking):
            yield output.model_dump()
    finally:
        taking.cancel()
        terminal.screens.remove(screen)
        terminal.notify()
